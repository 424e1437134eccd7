// How an edit of the text reaches the files, and how it is taken back after further typing.

import { batch } from "@preact/signals";
import { changesBetween } from "../editor/difference";
import type { EngineFile } from "../engine/input";
import { commit } from "../state/actions";
import { newFile, type OpenFile, type Version } from "../state/draft";
import { draft, files, showFile } from "../state/project";

/** The open files with this content. One that is not among them comes last. */
export function withContent(changed: EngineFile[]): OpenFile[] {
  let all = files.value;
  for (const { name, content } of changed) {
    all = all.some((file) => file.name === name)
      ? all.map((file) => (file.name === name ? { ...file, content } : file))
      : [...all, newFile({ name, content }, all)];
  }
  return all;
}

/** Also shows the first of the files. */
export function commitText(
  description: string,
  changed: EngineFile[],
  { onUndo, ...more }: Partial<Version> & { onUndo?: () => void } = {},
) {
  if (changed.length === 0) return;
  const all = withContent(changed);
  batch(() => {
    showFile(all.find(({ name }) => name === changed[0]?.name)?.id);
    commit(description, { ...more, files: all }, onUndo);
  });
}

/** Takes back the step from `before` to `after`, as a new step that keeps what has been typed since. */
export function revert(before: Version, after: Version) {
  const now = draft.value.version.value;
  const find = (version: Version, id: number) => version.files.find((file) => file.id === id);
  const restored = before.files.map((old) => {
    const [then, since] = [after, now].map((version) => find(version, old.id)?.content);
    if (typeof old.content !== "string" || typeof then !== "string" || typeof since !== "string") return old;
    const typed = changesBetween(then, since);
    const back = changesBetween(then, old.content).map(typed, true);
    let content = since;
    back.iterChanges((fromA, toA, fromB, _, text) => {
      content = content.slice(0, fromB) + text.toString() + content.slice(fromB + toA - fromA);
    });
    return content === old.content ? old : { ...old, content };
  });
  const addedSince = now.files.filter(({ id }) => !find(before, id) && !find(after, id));
  const overrides = before.overrides === after.overrides ? now.overrides : before.overrides;
  draft.value.change({ ...before, overrides, files: [...restored, ...addedSince] });
}
