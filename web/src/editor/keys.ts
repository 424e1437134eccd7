// What Enter, Tab and Ctrl-Z do.

import {
  acceptCompletion,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab, insertTab } from "@codemirror/commands";
import { indentOnInput, indentService } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { travel } from "../state/actions";
import type { Direction } from "../state/draft";

const SEPARATOR = /^\s*---$/;

/** Text that is being typed seldom parses, so the line before decides: what it opens, or else its own keys. */
const indentation = indentService.of((context, position) => {
  const whole = context.state.doc.lineAt(position).text;
  if (SEPARATOR.test(whole)) return 0;
  const before = context.lineAt(position, -1).text;
  // Enter within a line's margin moves it down as it is.
  const text = before.trim() ? before : whole.replace(/\S.*/, "");
  const [, margin = "", dashes = "", rest = ""] = /^( *)((?:- +)*)(.*)$/.exec(text) ?? [];
  const code = rest.replace(/(^|\s)#.*/, "").trimEnd();
  const ofKeys = margin.length + dashes.length;
  if (/(:|: +[|>][+-]?|[{[])$/.test(code)) return ofKeys + context.unit;
  return /^[^{[]*?: /.test(code) ? ofKeys : margin.length;
});

/** Completions that come unasked have none chosen, so that Enter stays Enter. After Ctrl-Space the first is. */
let wasAsked = false;

const chooseFirst = EditorView.updateListener.of(({ state, view, docChanged }) => {
  if (docChanged) wasAsked = false;
  if (!wasAsked || currentCompletions(state).length === 0) return;
  wasAsked = false;
  if (selectedCompletionIndex(state) === null) view.dispatch({ effects: setSelectedCompletion(0) });
});

function askForCompletions(view: EditorView) {
  wasAsked = true;
  return startCompletion(view);
}

const travelling = (direction: Direction) => () => {
  travel(direction);
  return true;
};

export const yamlKeys = [
  indentation,
  indentOnInput(),
  Prec.high(EditorState.languageData.of(() => [{ indentOnInput: SEPARATOR }])),
  chooseFirst,
  Prec.highest(keymap.of([{ key: "Ctrl-Space", run: askForCompletions }])),
];

export const tableKeys = Prec.high(keymap.of([{ key: "Tab", run: insertTab }]));

export const keys = [
  keymap.of([
    { key: "Mod-z", run: travelling("undo") },
    { key: "Mod-y", run: travelling("redo") },
    { key: "Mod-Shift-z", run: travelling("redo") },
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...defaultKeymap,
    ...searchKeymap,
    ...lintKeymap,
  ]),
  // Undo from the browser's own menus.
  EditorView.domEventHandlers({
    beforeinput: ({ inputType }) =>
      inputType.startsWith("history") && travelling(inputType === "historyUndo" ? "undo" : "redo")(),
  }),
];
