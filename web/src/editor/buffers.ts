// Each file's editor state, with its cursor and its history. One view shows them in turn.

import { EditorState, type StateCommand, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import { dismissToast } from "../components/toast";
import { changeFile, files, type OpenFile } from "../state/project";
import { setup } from "./setup";

const states = new Map<number, EditorState>();
let shownId: number | undefined;

export const view = new EditorView({
  dispatchTransactions(transactions) {
    view.update(transactions);
    if (shownId !== undefined)
      keep(
        shownId,
        view.state,
        transactions.some((one) => one.docChanged),
      );
  },
});

function keep(id: number, state: EditorState, changed: boolean) {
  states.set(id, state);
  if (!changed) return;
  dismissToast(); // Its Undo would now take back something else.
  changeFile(id, { content: state.doc.toString() });
}

export function stateOf({ id, name, content }: OpenFile): EditorState {
  const state = states.get(id) ?? EditorState.create({ doc: String(content), extensions: setup(name) });
  states.set(id, state);
  return state;
}

export function show(file: OpenFile) {
  if (shownId === file.id) return;
  shownId = file.id;
  view.setState(stateOf(file));
  view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
}

/** Runs a command on a file, whether or not it is in view. */
export function command(file: OpenFile, run: StateCommand) {
  run({
    state: stateOf(file),
    dispatch: (change) =>
      file.id === shownId ? view.dispatch(change) : keep(file.id, change.state, change.docChanged),
  });
}

export function dispatch(file: OpenFile, spec: TransactionSpec) {
  command(file, (target) => {
    target.dispatch(target.state.update(spec));
    return true;
  });
}

effect(() => {
  const open = new Set(files.value.map(({ id }) => id));
  for (const id of states.keys()) if (!open.has(id)) states.delete(id);
});
