// Undo and redo of any file. The editor has a text's history, and an attached file's is its versions.

import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { effect } from "@preact/signals";
import { dismissToast } from "../components/toast";
import { changeFile, files, type OpenFile } from "../state/project";
import { command, stateOf } from "./buffers";

export type Direction = "undo" | "redo";

/** A dump may have hundreds of megabytes. */
const MAX_VERSIONS = 5;

const versions = new Map<number, Record<Direction, (string | Blob)[]>>();

export function replaceAttached({ id, content: old }: OpenFile, content: Blob) {
  versions.set(id, { undo: [...(versions.get(id)?.undo ?? []), old].slice(-MAX_VERSIONS), redo: [] });
  changeFile(id, { content });
}

export function canTravel(file: OpenFile, direction: Direction): boolean {
  if (typeof file.content !== "string") return Boolean(versions.get(file.id)?.[direction].length);
  return (direction === "undo" ? undoDepth : redoDepth)(stateOf(file)) > 0;
}

export function travel(id: number | undefined, direction: Direction) {
  const file = files.value.find((one) => one.id === id);
  if (!file) return;
  if (typeof file.content === "string") return command(file, direction === "undo" ? undo : redo);
  const known = versions.get(file.id);
  const content = known?.[direction].pop();
  if (content === undefined) return;
  known?.[direction === "undo" ? "redo" : "undo"].push(file.content);
  dismissToast(); // Its Undo would now take back something else.
  changeFile(file.id, { content });
}

effect(() => {
  const open = new Set(files.value.map(({ id }) => id));
  for (const id of versions.keys()) if (!open.has(id)) versions.delete(id);
});
