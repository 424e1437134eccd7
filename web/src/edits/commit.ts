// How an edit that the page makes reaches the files: as one step of each one's history.

import { isolateHistory } from "@codemirror/commands";
import { presentableDiff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch } from "@preact/signals";
import { toast } from "../components/toast";
import { dispatch, stateOf } from "../editor/buffers";
import { replaceAttached, travel } from "../editor/history";
import { markLines } from "../editor/marks";
import type { EngineFile } from "../engine/input";
import { activeFile, addFile, fileNamed, type OpenFile, showFile } from "../state/project";

/** Gives the files this content. If it is `quiet`, the user keeps the file and the place that they are in. */
export function commit(
  description: string,
  changed: EngineFile[],
  { quiet = false, onUndo = () => {} } = {},
) {
  if (changed.length === 0) return;
  const active = activeFile.value;
  const files = batch(() => {
    const files = changed.map(({ name, content }) => {
      const file = fileNamed(name) ?? addFile(name, "");
      if (typeof content === "string") changeText(file, content, quiet);
      else replaceAttached(file, content);
      return file;
    });
    const shown = quiet ? active : files[0];
    if (shown) showFile(shown.id);
    return files;
  });
  toast(description, () =>
    batch(() => {
      for (const { id } of files) travel(id, "undo");
      onUndo();
    }),
  );
}

function changeText(file: OpenFile, text: string, quiet: boolean) {
  const { doc } = stateOf(file);
  const found = presentableDiff(doc.toString(), text, { timeout: 100 });
  const changes = ChangeSet.of(
    found.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) })),
    doc.length,
  );
  const ranges = found.map(({ fromB, toB }) => {
    const from = fromB + Number(toB > fromB && text[fromB] === "\n");
    return { from, to: Math.max(toB - Number(text[toB - 1] === "\n"), from) };
  });
  const anchor = ranges[0]?.from ?? 0;
  const marks = ranges.map((range) => markLines.of(range));
  dispatch(file, {
    changes,
    annotations: isolateHistory.of("full"),
    ...(quiet
      ? { effects: marks }
      : { selection: { anchor }, effects: [EditorView.scrollIntoView(anchor, { y: "center" }), ...marks] }),
  });
}
