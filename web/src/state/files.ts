// The input: the files that run together, and which of them is in view.

import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../format";
import { type Example, examples } from "./examples";

/** A larger file is attached: it runs, but is not put in the editor. */
const MAX_EDITED_BYTES = 500_000;

export interface OpenFile {
  /** Stays the same through edits, and is never used again. */
  id: number;
  /** Unique among the open files, since diagnostics name files by it. */
  name: string;
  /** A Blob if the file is attached. */
  content: string | Blob;
  /** As it was opened. */
  original: string | Blob;
  example?: Example;
}

export const files = signal<OpenFile[]>([]);
const activeId = signal<number>();
export const activeFile = computed(
  () => files.value.find(({ id }) => id === activeId.value) ?? files.value[0],
);
/** Why each of the files last asked for could not be opened. */
export const unreadable = signal<string[]>([]);
/** A place to which the editor is to move its cursor. */
export const placeToShow = signal<{ fileId: number; line: number; column: number }>();

export const isEdited = (file: OpenFile) => file.content !== file.original;

let nextId = 0;

function add(name: string, content: string | Blob, example?: Example) {
  const taken = new Set(files.value.map((file) => file.name));
  let unique = name;
  for (let n = 2; taken.has(unique); n++) unique = name.replace(/(\.[^.]*)?$/, `-${n}$1`);
  activeId.value = nextId++;
  files.value = [...files.value, { id: activeId.value, name: unique, content, original: content, example }];
}

export function showFile(file: OpenFile) {
  activeId.value = file.id;
}

export function showPlace(file: OpenFile, line: number, column: number) {
  batch(() => {
    showFile(file);
    placeToShow.value = { fileId: file.id, line, column };
  });
}

export function editFile(id: number, content: string) {
  files.value = files.value.map((file) => (file.id === id ? { ...file, content } : file));
}

export function newFile() {
  batch(() => add("untitled.yaml", ""));
}

export function closeFile({ id }: OpenFile) {
  batch(() => {
    files.value = files.value.filter((file) => file.id !== id);
    if (files.value.length === 0) newFile();
  });
}

/** Replaces all the files. */
export function openExample(example: Example) {
  batch(() => {
    files.value = [];
    add(example.name, example.text, example);
  });
}

/** Adds to the open files. An example or an empty file that nobody has edited makes way. */
export async function openFiles(chosen: File[]) {
  const contents = await Promise.allSettled(chosen.map(readContent));
  batch(() => {
    unreadable.value = [];
    if (contents.some(({ status }) => status === "fulfilled")) {
      files.value = files.value.filter((file) => isEdited(file) || !(file.example || file.content === ""));
    }
    chosen.forEach(({ name }, i) => {
      const content = contents[i];
      if (content?.status === "fulfilled") add(name, content.value);
      else
        unreadable.value = [...unreadable.value, `${name} could not be read. ${messageOf(content?.reason)}`];
    });
  });
}

// The bytes are copied, since a File becomes unreadable when it changes on disk.
async function readContent(file: File): Promise<string | Blob> {
  const bytes = await file.arrayBuffer();
  if (bytes.byteLength > MAX_EDITED_BYTES) return new Blob([bytes]);
  try {
    // With the editor's line breaks, so that both count the same lines.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return new Blob([bytes]); // The core reads other encodings, or says what is wrong.
  }
}

if (examples[0]) openExample(examples[0]);
else newFile();
