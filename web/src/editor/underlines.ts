import type { Diagnostic as Underline } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Diagnostic, Result } from "schedlab";

/** The core counts code points from 1, and the editor counts UTF-16 units from 0. */
export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  let units = 0;
  for (let passed = 1; passed < column && units < text.length; passed++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + units;
}

/** What is wrong with these is the key. */
const OF_KEYS = new Set(["unknown-field", "duplicate-key"]);

/** A key with its colon, and the scalar after it. */
const MEMBER =
  /^(["']?([^\s"':]+)["']?[ \t]*:[ \t]*)("[^"\n]*"|'[^'\n]*'|[^\s#,{}[\]|>](?:[^\n#,{}[\]]*[^\s#,{}[\]])?)/u;

/** Most diagnostics have only a start. If that is their field's key, it is the value, and otherwise the word. */
function rangeOf(doc: Text, start: number, { code, field = "", endLine, endColumn = 1 }: Diagnostic) {
  if (endLine !== undefined) return { from: start, to: Math.max(offsetOf(doc, endLine, endColumn), start) };
  const text = doc.sliceString(start, start + 400);
  const [, lead = "", key = "", value] = MEMBER.exec(text) ?? [];
  const isOfValue = value && !OF_KEYS.has(code) && field.replace(/]$/, "").endsWith(key);
  const from = start + (isOfValue ? lead.length : 0);
  const word = isOfValue ? value : (/^[^\s,:{}[\]]+|^.?/u.exec(text)?.[0] ?? "");
  return { from, to: from + word.length };
}

export function underlines(doc: Text, diagnostics: Diagnostic[]): Underline[] {
  return diagnostics.flatMap((diagnostic) => {
    const { severity, message, code, line, column = 1 } = diagnostic;
    if (line === undefined) return [];
    return {
      ...rangeOf(doc, offsetOf(doc, line, column), diagnostic),
      severity: severity === "note" ? "info" : severity,
      message,
      source: code,
    };
  });
}

export const skippedKinds = (text: string, skipped: Result["skipped"]): Underline[] =>
  [...text.matchAll(/(?<=^kind:[ \t]+["']?)\w+/gm)]
    .filter(([kind]) => Object.hasOwn(skipped, kind))
    .map(({ 0: kind, index }) => ({
      from: index,
      to: index + kind.length,
      severity: "info",
      message: `Skipped: schedlab does not read the kind ${kind}.`,
    }));
