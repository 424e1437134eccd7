// What a worker holds between requests.

import type { ClusterView, ReadOptions, Release, Result, Run, Workspace } from "schedlab";
import { type EngineFile, hasSameContent, type Input } from "./input";
import { newWorkspace } from "./module";

export interface Finished {
  run: Run;
  input: Input;
  result: Result;
  cluster?: ClusterView;
}

export const session: {
  workspace: Promise<Workspace>;
  /** The run in view: with all its steps, and as far as the chosen one. */
  whole?: Finished;
  soFar?: Finished;
} = { workspace: newWorkspace() };

let releases: Release[] | undefined;

export async function allReleases() {
  releases ??= (await session.workspace).releases();
  return releases;
}

/** What the workspace has. */
let held: EngineFile[] = [];

export const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

const read = ({ name, content }: EngineFile) => ({
  name,
  text: typeof content === "string" ? content : bytesOf(content),
});

/** Of the bytes that are being read, so many have been parsed as YAML. */
export interface YamlProgress {
  parsed: number;
  bytes: number;
}

type OnYamlProgress = (progress: YamlProgress) => void;

/** About a tenth of a second's worth. */
const BYTES_PER_REPORT = 1 << 19;

function reportingOn(files: EngineFile[], onProgress?: OnYamlProgress): ReadOptions {
  const bytes = files.reduce(
    (sum, { content }) => sum + (typeof content === "string" ? content.length : content.size),
    0,
  );
  let [parsed, reported] = [0, 0];
  return {
    onYamlRead(more) {
      parsed += more;
      if (parsed - reported < BYTES_PER_REPORT) return;
      reported = parsed;
      onProgress?.({ parsed, bytes });
    },
  };
}

// Merely to read a dump again takes longer than a run.
function hold(workspace: Workspace, files: EngineFile[], onProgress?: OnYamlProgress) {
  const before = new Map(held.map((file) => [file.name, file]));
  const changed = files.filter((file) => !hasSameContent(file, before.get(file.name)));
  const options = reportingOn(changed, onProgress);
  if (held.every(({ name }, i) => name === files[i]?.name)) {
    for (const file of changed) workspace.putFile(read(file), options);
  } else {
    workspace.setFiles(files.map(read), options);
  }
  held = files;
}

/** The caller disposes of the run. */
export async function startRun({ files, ...options }: Input, onProgress?: OnYamlProgress): Promise<Run> {
  const workspace = await session.workspace;
  hold(workspace, files, onProgress);
  return workspace.start(options);
}

export async function withRun<T>(input: Input, use: (run: Run) => T | Promise<T>): Promise<T> {
  const run = await startRun(input);
  try {
    return await use(run);
  } finally {
    run.dispose();
  }
}

/** Of the whole run in view, worked out once. */
export function perRun<T>(make: (run: Run) => T): () => T | undefined {
  const known = new WeakMap<Run, T>();
  return () => {
    const run = session.whole?.run;
    if (run && !known.has(run)) known.set(run, make(run));
    return run && known.get(run);
  };
}

let lastDecoded: { file: EngineFile; text: string } | undefined;

export function textOf(file: EngineFile): string {
  if (typeof file.content === "string") return file.content;
  if (!lastDecoded || !hasSameContent(file, lastDecoded.file)) {
    const bytes = bytesOf(file.content);
    const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
    lastDecoded = { file, text: new TextDecoder(encoding).decode(bytes) };
  }
  return lastDecoded.text;
}
