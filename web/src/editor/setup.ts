import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { MAX_EDITED_BYTES } from "../state/content";
import { isTable } from "../state/loads";
import { NODES, SCHEDULER, STEPS, WORKLOADS } from "../state/tabs";
import { assistance } from "./assistance";
import { keys, tableKeys, yamlKeys } from "./keys";
import { marks } from "./marks";

// The colours are the page's variables, so one theme serves for light and dark.
const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--syntax-key)" },
  { tag: tags.string, color: "var(--syntax-string)" },
  { tag: [tags.labelName, tags.typeName], color: "var(--warning)" },
  { tag: [tags.comment, tags.meta, tags.separator, tags.punctuation], color: "var(--muted)" },
]);

const underline = (colour: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy ${colour}`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "10px 0 40px" },
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 10px 0 14px", minWidth: "42px" },
  ".cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--text)", background: "var(--accent-wash)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "var(--selection)",
  },
  ".cm-marked": {
    background: "color-mix(in srgb, var(--accent) 10%, transparent)",
    boxShadow: "inset 2px 0 var(--accent)",
  },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-tooltip, .cm-panels": {
    background: "var(--raised)",
    color: "var(--text)",
    borderColor: "var(--line)",
  },
  ".cm-tooltip": { maxWidth: "min(30rem, 90vw)", borderRadius: "var(--radius)", boxShadow: "var(--shadow)" },
  ".cm-help, .cm-tooltip.cm-completionInfo, .cm-diagnostic": {
    padding: "6px 10px",
    fontFamily: "var(--sans)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", padding: "3px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px", borderRadius: "4px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--selection)", color: "var(--text)" },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  ".cm-completionDetail": { fontFamily: "var(--sans)", fontStyle: "normal", marginLeft: "12px" },
  ".cm-button, .cm-textfield": { background: "var(--page)", borderColor: "var(--line)" },
  ".cm-lintRange-error": underline("var(--error)"),
  ".cm-lintRange-warning": underline("var(--warning)"),
  ".cm-lintRange-info": underline("var(--muted)"),
});

const HINTS = new Map([
  [NODES, "Nodes, or a NodePool that stands for many."],
  [WORKLOADS, "Pods, Deployments and what they need."],
  [SCHEDULER, "A KubeSchedulerConfiguration. Without one, the default profile runs."],
  [STEPS, "A Scenario, whose steps drain, fail, scale and wait."],
]);

const forTable = [
  tableKeys,
  placeholder("A trace: a header, and a row for each job.\nA Load names this file in trace.file."),
];

const forYaml = (name: string) => [
  bracketMatching(),
  yaml(),
  syntaxHighlighting(colours),
  yamlKeys,
  assistance,
  EditorView.lineWrapping,
  placeholder(
    `${HINTS.get(name) ?? "Any manifests, as YAML or JSON."}\nPaste, or press Ctrl-Space for a template.`,
  ),
];

export const setup = (name: string): Extension => [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  drawSelection(),
  // The fields of a template that change together are selected together.
  EditorState.allowMultipleSelections.of(true),
  isTable(name) ? forTable : forYaml(name),
  theme,
  marks,
  keys,
  EditorView.contentAttributes.of({
    "aria-label": "Text of the file",
    "aria-describedby": "editor-keys",
    tabindex: "0",
  }),
  // To type over a selection, Chromium would write style attributes, which the content security policy forbids.
  EditorView.domEventHandlers({
    beforeinput({ inputType, data }, view) {
      if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
      view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
      return true;
    },
  }),
  // The page takes a dropped file, and a paste that is too large to edit.
  EditorView.domEventHandlers({
    drop: (event) => Boolean(event.dataTransfer?.files.length),
    paste: (event) => (event.clipboardData?.getData("text").length ?? 0) > MAX_EDITED_BYTES,
  }),
];
