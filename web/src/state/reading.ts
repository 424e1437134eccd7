// Reads the files and folders that the user gives the page.

import { ask } from "../engine/engine";
import type { EngineFile } from "../engine/input";
import { messageOf } from "../format";
import { openIfShared } from "../share/opening";
import { contentOf } from "./content";
import { isBlank } from "./draft";
import { isTable } from "./loads";
import { unpack } from "./unpacking";

/** Its path has a folder if it was found in one. */
export interface Source {
  path: string;
  read: () => Promise<Blob>;
}

export const sourceOf = (file: File): Source => ({
  path: file.webkitRelativePath || file.name,
  read: async () => file,
});

/** Call it while the drop event lasts, since the browser then empties the transfer. */
export async function sourcesOfDrop(transfer: DataTransfer, signal: AbortSignal): Promise<Source[]> {
  const dropped = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? walk(entry, signal) : file ? [sourceOf(file)] : [];
  });
  return (await Promise.all(dropped)).flat();
}

async function walk(entry: FileSystemEntry, signal: AbortSignal): Promise<Source[]> {
  signal.throwIfAborted();
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    return [
      { path, read: () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) },
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Source[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return found.flat();
    for (const child of some) if (!child.name.startsWith(".")) found.push(await walk(child, signal));
  }
}

/** As the command decides it for a table in a folder. */
async function mayBeTrace(path: string, files: EngineFile[]) {
  const table = path.slice(path.lastIndexOf("/") + 1);
  for (const { name, content } of files) {
    if (isTable(name)) continue;
    const text = typeof content === "string" ? content : await content.text();
    if (text.includes(table) && text.includes("Load")) return true;
  }
  return false;
}

const foldersWith = (file: RegExp, sources: Source[]) =>
  sources.flatMap(({ path }) => file.exec(path)?.[1] ?? []);

export interface Read {
  files: EngineFile[];
  /** Sentences on what could not be read. */
  faults: string[];
  /** The names of the files in folders that hold no Kubernetes objects. */
  unrelated: string[];
}

/** A shared file among them opens at once, as a draft of its own. */
export async function readSources(
  sources: Source[],
  signal: AbortSignal,
  onProgress: (done: number, total: number, path: string) => void,
): Promise<Read> {
  const read: Read = { files: [], faults: [], unrelated: [] };
  const charts = foldersWith(/^(.+\/)Chart\.yaml$/, sources);
  const kustomizations = foldersWith(/^(.+\/)(kustomization\.ya?ml|Kustomization)$/, sources);
  const unrendered = [...charts, ...kustomizations];
  for (const chart of charts.filter((own) => !unrendered.some((one) => one !== own && own.startsWith(one)))) {
    read.faults.push(
      `${chart} is a Helm chart, and was left out. Open what \`helm template ${chart}\` prints instead.`,
    );
  }
  if (kustomizations.length > 0) {
    const folder = kustomizations.length === 1 ? kustomizations[0] : "FOLDER";
    read.faults.push(
      `The kustomization in ${kustomizations.slice(0, 5).join(", ")} was left out. Open what \`kubectl kustomize ${folder}\` prints instead.`,
    );
  }
  const loose = sources.filter(({ path }) => !path.includes("/"));
  const inFolders = sources
    .filter(({ path }) => path.includes("/") && !path.includes("/."))
    .filter(({ path }) => !unrendered.some((folder) => path.startsWith(folder)))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const manifests = inFolders.filter(({ path }) => /\.(ya?ml|json)(\.gz)?$/i.test(path));
  if (loose.length + manifests.length + unrendered.length === 0)
    read.faults.push("The folder has no .yaml, .yml or .json file.");
  // The tables come last, when it is known which of them a Load names.
  const wanted = [...loose, ...manifests, ...inFolders.filter(({ path }) => isTable(path))];

  for (const [i, source] of wanted.entries()) {
    onProgress(i, wanted.length, source.path);
    try {
      const name = source.path.replace(/\.gz$/i, "");
      if (i >= loose.length && isTable(name) && !(await mayBeTrace(name, read.files))) continue;
      const file = await unpack(await source.read(), signal);
      signal.throwIfAborted();
      if (await openIfShared(name, file)) continue;
      const content = await contentOf(file);
      if (isBlank({ name, content })) read.faults.push(`${source.path} is empty.`);
      else if (i < loose.length || isTable(name) || (await ask((api) => api.mayHoldObjects(file))))
        read.files.push({ name, content });
      else read.unrelated.push(name);
    } catch (error) {
      read.faults.push(`${source.path} could not be read. ${messageOf(error)}`);
    }
    signal.throwIfAborted();
  }
  return read;
}
