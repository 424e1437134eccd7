// The input: the files that run together, and which of them is in view.

import { batch, computed, signal } from "@preact/signals";
import type { Located } from "schedlab";
import { type EngineFile, forEngine, type Input, type Options } from "../engine/input";
import { uniqueName, WORKLOADS } from "./tabs";

/** What a draft or a link holds. */
export interface Project extends Input {
  title: string;
  /** The chosen pod, as "namespace/name". */
  selection?: string;
}

/** Its content is a Blob if it is attached: it runs, but is not put in the editor. */
export interface OpenFile extends EngineFile {
  /** Stays the same through edits, and is never used again. */
  id: number;
}

export const title = signal("");
export const files = signal<OpenFile[]>([]);
/** What a link says besides its files. It overrides the Scenario, until `adoptOverrides` writes it there. */
export const overrides = signal<Options>({});
/** The pod that the user chose. It is kept by name, so that it lasts through edits. */
export const wantedPod = signal<string>();
/** Counts the projects that have been opened. */
export const generation = signal(0);

const activeId = signal<number>();
export const activeFile = computed(
  () => files.value.find(({ id }) => id === activeId.value) ?? files.value[0],
);
/** A place that the editor, or the browser of an attached file, is to show. */
export const placeToShow = signal<{ fileId: number; line: number; column: number }>();
/** Which of the two a narrow screen shows. */
export const pane = signal<"input" | "result">("result");

export const isBlank = ({ content }: EngineFile) => typeof content === "string" && content.trim() === "";

/** Empty tabs are not part of it. */
export const input = computed<Input>(() => ({
  files: files.value.filter((file) => !isBlank(file)).map(forEngine),
  ...overrides.value,
}));

export const currentProject = (): Project => ({
  title: title.value,
  ...input.value,
  selection: wantedPod.value,
});

export const optionsOf = ({ kubernetes, seed, namespace, legacy, configMap }: Options): Options => ({
  kubernetes,
  seed,
  namespace,
  legacy,
  configMap,
});

let nextId = 0;

/** Replaces what is open. To keep that as a draft, use `openProject`. */
export function load(project: Project, active?: string) {
  batch(() => {
    generation.value++;
    title.value = project.title;
    files.value = [];
    for (const file of project.files) addFile(file.name, file.content);
    overrides.value = optionsOf(project);
    wantedPod.value = project.selection;
    activeId.value = (fileNamed(active) ?? files.value.find((file) => !isBlank(file)))?.id;
  });
}

export const fileNamed = (name?: string) => files.value.find((file) => file.name === name);

export function addFile(name: string, content: string | Blob, at = files.value.length): OpenFile {
  // With the editor's line breaks, so that an offset means the same to both.
  const file = {
    id: nextId++,
    name: uniqueName(name, files.value),
    content: typeof content === "string" ? content.replace(/\r\n?/g, "\n") : content,
  };
  batch(() => {
    files.value = files.value.toSpliced(at, 0, file);
    activeId.value = file.id;
  });
  return file;
}

export function changeFile(id: number, change: Partial<EngineFile>) {
  files.value = files.value.map((file) => (file.id === id ? { ...file, ...change } : file));
}

export function removeFile(id: number) {
  batch(() => {
    files.value = files.value.filter((file) => file.id !== id);
    if (files.value.length === 0) addFile(WORKLOADS, "");
  });
}

export function showFile(id: number) {
  activeId.value = id;
}

export function showPlace({ file: name, line = 1, column = 1 }: Located) {
  const file = fileNamed(name);
  if (!file) return;
  batch(() => {
    showFile(file.id);
    pane.value = "input";
    placeToShow.value = { fileId: file.id, line, column };
  });
}
