// Files, folders and pasted text on their way in.

import { batch, signal } from "@preact/signals";
import { toast } from "../components/toast";
import { ask } from "../engine/engine";
import type { EngineFile } from "../engine/input";
import { messageOf } from "../format";
import { openIfShared } from "../share/opening";
import { contentOf } from "./content";
import { openDraftId, openProject } from "./drafts";
import { addFile, fileNamed, files, isBlank, pane, removeFile, showFile } from "./project";
import { WORKLOADS } from "./tabs";
import { unpack } from "./unpacking";

/** Why each of the things last asked for could not be opened. */
export const unreadable = signal<string[]>([]);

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
export async function sourcesOfDrop(transfer: DataTransfer): Promise<Source[]> {
  const dropped = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? walk(entry) : file ? [sourceOf(file)] : [];
  });
  return (await Promise.all(dropped)).flat();
}

async function walk(entry: FileSystemEntry): Promise<Source[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    return [
      { path, read: () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) },
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Source[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return found;
    for (const child of some) if (!child.name.startsWith(".")) found.push(...(await walk(child)));
  }
}

export function importText(text: string) {
  const path = /^\s*[{[]/.test(text) ? "pasted.json" : "pasted.yaml";
  return importFiles([{ path, read: async () => new Blob([text]) }]);
}

/** Adds to the open draft. In place of an example that nobody has edited, it starts a new one. */
export async function importFiles(sources: Source[]) {
  const loose = sources.filter(({ path }) => !path.includes("/"));
  const inFolders = sources
    .filter(({ path }) => path.includes("/") && /\.(ya?ml|json)(\.gz)?$/i.test(path) && !path.includes("/."))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const faults: string[] = [];
  const read: EngineFile[] = [];
  const unrelated: string[] = [];
  for (const source of [...loose, ...inFolders]) {
    try {
      const file = await unpack(await source.read());
      const name = source.path.replace(/\.gz$/i, "");
      if (await openIfShared(name, file)) continue;
      const content = await contentOf(file);
      if (isBlank({ name, content })) faults.push(`${source.path} is empty.`);
      else if (loose.includes(source) || (await ask((api) => api.mayHoldObjects(file))))
        read.push({ name, content });
      else unrelated.push(name);
    } catch (error) {
      faults.push(`${source.path} could not be read. ${messageOf(error)}`);
    }
  }
  if (loose.length + inFolders.length === 0) faults.push("The folder has no .yaml, .yml or .json file.");
  batch(() => {
    unreadable.value = faults;
    if (faults.length > 0) pane.value = "input";
    if (read.length > 0) take(read);
    if (unrelated.length > 0) {
      const more = unrelated.length > 3 ? ` and ${unrelated.length - 3} more` : "";
      toast(`Left out, with no Kubernetes objects: ${unrelated.slice(0, 3).join(", ")}${more}`);
    }
  });
}

function take(read: EngineFile[]) {
  if (openDraftId.value === undefined) {
    const forChanges = read.some(({ name }) => name === WORKLOADS) ? [] : [{ name: WORKLOADS, content: "" }];
    openProject({ title: read[0]?.name.split("/")[0] ?? "", files: [...read, ...forChanges] });
    return;
  }
  const added = read.map(({ name, content }) => {
    const namesake = fileNamed(name);
    if (namesake && isBlank(namesake) && files.value.length > 1) removeFile(namesake.id);
    // A later object updates an earlier one, so a dump goes before the files that try changes on it.
    const at = files.value.findIndex((file) => typeof file.content === "string");
    return addFile(name, content, content instanceof Blob && at >= 0 ? at : undefined);
  });
  if (added[0]) showFile(added[0].id);
}
