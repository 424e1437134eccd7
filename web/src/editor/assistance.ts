// Completion and hover help.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip, tooltips } from "@codemirror/view";
import { ask } from "../engine/engine";
import { NO_WORDS, type Words } from "../engine/words";
import { type Outcome, outcome } from "../state/outcome";
import { levelsAt } from "./context";
import { type Begun, completionsIn, expressionIn } from "./expression";
import { ruleCompletionsIn } from "./rules";
import { type Choice, offerAt } from "./schema";
import { templates } from "./templates";

const WORD_BEFORE = /(\w[\w./-]*)?$/;

let known: { of?: Outcome; words: Promise<Words> } = { words: Promise.resolve(NO_WORDS) };

/** Of the run in view, which outlasts broken text. */
function words() {
  const of = outcome.peek();
  if (of && of !== known.of) known = { of, words: ask((api) => api.vocabulary()).catch(() => NO_WORDS) };
  return known.words;
}

function documentBefore(state: EditorState, position: number) {
  const text = state.sliceDoc(0, position);
  return text.slice(text.lastIndexOf("\n---") + 1).replace(/^---/, "");
}

const isInComment = (before: string) => /(^|\s)#.*$/.test(before.slice(before.lastIndexOf("\n") + 1));

/** Label values are strings, even those that YAML would read as something else. */
const quoted = (word: string) =>
  /^([\d.]+|y|n|yes|no|on|off|true|false|null)$/i.test(word) ? `"${word}"` : word;

const offerIn = (begun: Begun, words: Words) =>
  (begun.rule ? ruleCompletionsIn : completionsIn)(begun, words);

async function completeExpression({ state, pos, explicit }: CompletionContext, begun: Begun) {
  const offer = offerIn(begun, await words());
  if (!offer || (offer.isFresh && !explicit)) return null;
  const after = state.sliceDoc(pos, pos + 1);
  const options = offer.choices.map(({ word, help, closing = "" }) => ({
    label: word,
    info: help,
    apply: word + (after !== "" && closing.startsWith(after) ? "" : closing),
  }));
  return { from: pos - offer.typed.length, options };
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const begun = expressionIn(documentBefore(context.state, context.pos));
  if (begun) return completeExpression(context, begun);
  const from = context.matchBefore(WORD_BEFORE)?.from ?? context.pos;
  const before = documentBefore(context.state, from);
  if (isInComment(before) || (from === context.pos && !context.explicit && !before.endsWith(": ")))
    return null;
  const { keys, choices } = offerAt(levelsAt(before), await words());
  const hasColon = /^[\w./-]*"?:/.test(context.state.sliceDoc(context.pos, context.pos + 100));
  const options = choices.map(({ word, help, literal }) => ({
    label: word,
    info: help,
    apply: keys ? word + (hasColon ? "" : ": ") : literal || /["']$/.test(before) ? word : quoted(word),
  }));
  const isEmpty = before.replace(/#.*/g, "").trim() === "";
  return { from, options: isEmpty ? [...templates, ...options] : options, validFor: /^[\w./-]*$/ };
}

function tooltipOf(pos: number, word: string, choices: Choice[] = []): Tooltip | null {
  const help = choices.find((choice) => choice.word === word)?.help;
  if (!help) return null;
  const dom = Object.assign(document.createElement("div"), { className: "cm-help", textContent: help });
  return { pos, end: pos + word.length, above: true, create: () => ({ dom }) };
}

async function hover({ state }: EditorView, position: number): Promise<Tooltip | null> {
  const { from = position, to = position } = state.wordAt(position) ?? {};
  const begun = expressionIn(documentBefore(state, from));
  if (begun) return tooltipOf(from, state.sliceDoc(from, to), offerIn(begun, await words())?.choices);
  const line = state.doc.lineAt(position);
  const pos =
    position -
    (WORD_BEFORE.exec(state.sliceDoc(Math.max(line.from, position - 300), position))?.[0].length ?? 0);
  const word = /^[\w./-]*/.exec(state.sliceDoc(pos, pos + 300))?.[0] ?? "";
  const before = documentBefore(state, pos).replace(/["']$/, "");
  if (isInComment(before)) return null;
  return tooltipOf(pos, word, offerAt(levelsAt(before), await words()).choices);
}

export const assistance = [
  autocompletion({
    override: [complete],
    icons: false,
    selectOnOpen: false,
    // The pane is too narrow for help beside the list.
    positionInfo: (_, list, __, help, space) => ({
      style: `${space.bottom - list.bottom > help.bottom - help.top ? "top" : "bottom"}: 100%; left: 0; width: 100%`,
    }),
  }),
  hoverTooltip(hover),
  // The pane cuts off what reaches out of it.
  tooltips({ tooltipSpace: ({ dom }) => (dom.closest(".input") ?? dom).getBoundingClientRect() }),
];
