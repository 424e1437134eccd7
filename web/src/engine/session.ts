// What a worker holds between requests.

import type { ClusterView, Release, Result, Run, Workspace } from "schedlab";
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

// Merely to read a dump again takes longer than a run.
function hold(workspace: Workspace, files: EngineFile[]) {
  if (held.every(({ name }, i) => name === files[i]?.name)) {
    for (const [i, file] of files.entries())
      if (!hasSameContent(file, held[i])) workspace.putFile(read(file));
  } else {
    workspace.setFiles(files.map(read));
  }
  held = files;
}

/** The caller disposes of the run. */
export async function startRun({ files, ...options }: Input): Promise<Run> {
  const workspace = await session.workspace;
  hold(workspace, files);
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
