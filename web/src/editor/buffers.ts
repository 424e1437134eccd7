// One editor shows each file in turn, and keeps its cursor. The text and its history are the draft's.

import { EditorState, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import type { Version } from "../state/draft";
import { isTable } from "../state/loads";
import { activeFile, draft, files } from "../state/project";
import { changesBetween } from "./difference";
import { markLines } from "./marks";
import { setup } from "./setup";

/** Keys that follow each other within this time are undone together. */
const BURST_MILLISECONDS = 500;

interface Buffer {
  id: number;
  state: EditorState;
  /** What `state` holds. */
  text: string;
  /** A file that is renamed may become one, or stop being one. */
  isTable: boolean;
}

const buffers = new Map<number, Buffer>();
let shown: Buffer | undefined;
let burst: { version: Version; time: number } | undefined;

export const view = new EditorView({
  dispatchTransactions(transactions) {
    view.update(transactions);
    if (!shown) return;
    shown.state = view.state;
    const change = transactions.find(({ docChanged }) => docChanged);
    if (change) keep(shown, change);
    else if (transactions.some(({ selection }) => selection)) burst = undefined;
  },
});

function keep(buffer: Buffer, change: Transaction) {
  const content = buffer.state.doc.toString();
  if (content === buffer.text) return;
  buffer.text = content;
  const own = draft.value;
  const isKey = ["input.type", "delete.backward", "delete.forward"].some((one) => change.isUserEvent(one));
  const joins = isKey && burst?.version === own.version.value && Date.now() - burst.time < BURST_MILLISECONDS;
  own.change(
    { files: files.value.map((file) => (file.id === buffer.id ? { ...file, content } : file)) },
    { joins },
  );
  burst = isKey ? { version: own.version.value, time: Date.now() } : undefined;
}

export function scrollToCursor() {
  view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
}

function show(id: number, name: string, text: string) {
  const { last } = draft.value;
  if (buffers.get(id)?.isTable !== isTable(name)) buffers.delete(id);
  if (shown?.id !== id || !buffers.has(id)) {
    // A file that an action brings into view starts as it was before, so that the change is pointed out.
    const before = last?.version.files.find((file) => file.id === id)?.content;
    const doc = typeof before === "string" ? before : text;
    shown = buffers.get(id) ?? {
      id,
      text: doc,
      isTable: isTable(name),
      state: EditorState.create({ doc, extensions: setup(name) }),
    };
    buffers.set(id, shown);
    view.setState(shown.state);
    scrollToCursor();
  }
  if (shown.text === text) return;

  const changes = changesBetween(shown.text, text);
  const ranges: { from: number; to: number }[] = [];
  changes.iterChangedRanges((_, __, fromB, toB) => {
    const from = fromB + Number(toB > fromB && text[fromB] === "\n");
    ranges.push({ from, to: Math.max(toB - Number(text[toB - 1] === "\n"), from) });
  });
  const { from = 0, to = 0 } = ranges[0] ?? {};
  // After a word, as when typing is undone, but before several lines.
  const anchor = text.slice(from, to).includes("\n") ? from : to;
  const marks = ranges.map((range) => markLines.of(range));
  shown.text = text;
  view.dispatch(
    last?.quiet
      ? { changes, effects: marks }
      : {
          changes,
          selection: { anchor },
          effects: [EditorView.scrollIntoView(anchor, { yMargin: 120 }), ...marks],
        },
  );
}

// Not in a render, which would leave time for a key to land on the old text.
effect(() => {
  const file = activeFile.value;
  const open = new Set(files.value.map(({ id }) => id));
  for (const id of buffers.keys()) if (!open.has(id)) buffers.delete(id);
  const content = file?.content;
  if (file && typeof content === "string") untracked(() => show(file.id, file.name, content));
  else shown = undefined;
});
