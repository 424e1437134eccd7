// How an edit that the page makes reaches the files: as one step of each one's history.

import { isolateHistory, undo } from "@codemirror/commands";
import { ChangeSet } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch } from "@preact/signals";
import type { TextChange } from "schedlab";
import { toast } from "../components/toast";
import { command, dispatch, stateOf } from "../editor/buffers";
import { markLines } from "../editor/marks";
import { changeFile, type OpenFile, showFile } from "../state/project";

/** An attached file is replaced whole. */
export type FileEdit = { file: OpenFile; changes: TextChange[] } | { file: OpenFile; content: Blob };

export function commit(description: string, edits: FileEdit[], onUndo?: () => void) {
  batch(() => {
    for (const edit of edits) {
      if ("content" in edit) changeFile(edit.file.id, { content: edit.content });
      else changeText(edit.file, edit.changes);
    }
  });
  toast(description, () =>
    batch(() => {
      for (const { file, ...edit } of edits) {
        if ("content" in edit) changeFile(file.id, { content: file.content });
        else command(file, undo);
      }
      onUndo?.();
    }),
  );
}

function changeText(file: OpenFile, list: TextChange[]) {
  const changes = ChangeSet.of(list, stateOf(file).doc.length);
  const ranges: { from: number; to: number }[] = [];
  changes.iterChanges((_from, _to, from, to, inserted) => {
    const text = inserted.toString();
    const start = from + Number(text.startsWith("\n"));
    ranges.push({ from: start, to: Math.max(to - Number(text.endsWith("\n")), start) });
  });
  const anchor = ranges[0]?.from ?? 0;
  dispatch(file, {
    changes,
    selection: { anchor },
    effects: [
      EditorView.scrollIntoView(anchor, { y: "center" }),
      ...ranges.map((range) => markLines.of(range)),
    ],
    annotations: isolateHistory.of("full"),
  });
  showFile(file.id);
}

/** The whole lines in which `after` differs from `before`, which starts at `offset` in its file. */
export function difference(before: string, after: string, offset: number): TextChange {
  const [old, changed] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  let from = offset;
  while (old.length > 0 && old[0] === changed[0]) {
    from += old.shift()?.length ?? 0;
    changed.shift();
  }
  while (old.length > 0 && old.at(-1) === changed.at(-1)) {
    old.pop();
    changed.pop();
  }
  return { from, to: from + old.join("").length, insert: changed.join("") };
}
