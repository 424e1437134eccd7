// The open draft: the files that run together, and which of them is in view.

import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Located } from "schedlab";
import { forEngine, type Input } from "../engine/input";
import { Draft, isBlank, type Version } from "./draft";

export const draft = signal(new Draft({ title: "", files: [] }));

export const files = computed(() => draft.value.version.value.files);
export const overrides = computed(() => draft.value.version.value.overrides);
export const activeFile = computed(() => draft.value.active.value);

/** Empty tabs are not part of it. */
export const inputOf = ({ files, overrides }: Pick<Version, "files" | "overrides">): Input => ({
  files: files.filter((file) => !isBlank(file)).map(forEngine),
  ...overrides,
});

export const input = computed(() => inputOf({ files: files.value, overrides: overrides.value }));

/** A signal of which each draft has its own, for what the user chooses in a view. It outlasts the view. */
export const choice = <T>(initial: T) => choiceFrom(() => initial);

/** The same, where the first value depends on the draft. */
export function choiceFrom<T>(initial: (draft: Draft) => T): { value: T } {
  const signals = new WeakMap<Draft, Signal<T>>();
  const own = () => {
    const known = signals.get(draft.value) ?? signal(initial(draft.value));
    signals.set(draft.value, known);
    return known;
  };
  return {
    get value() {
      return own().value;
    },
    set value(value) {
      own().value = value;
    },
  };
}

/** A place that the editor, or the browser of an attached file, is to show. */
export const placeToShow = signal<{ fileId: number; line: number; column: number }>();
/** Which of the two a narrow screen shows. */
export const pane = signal<"input" | "result">("result");

export const fileNamed = (name?: string) => files.value.find((file) => file.name === name);

export function showFile(id: number | undefined) {
  draft.value.activeId.value = id;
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
