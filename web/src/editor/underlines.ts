import type { Diagnostic as Underline } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Diagnostic } from "schedlab";

/** The core counts code points from 1, and the editor counts UTF-16 units from 0. */
export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  let units = 0;
  for (let passed = 1; passed < column && units < text.length; passed++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + units;
}

/** A diagnostic has only a start, so the word there is underlined. */
export function underlines(doc: Text, diagnostics: Diagnostic[]): Underline[] {
  return diagnostics.flatMap(({ severity, message, code, line, column = 1 }) => {
    if (line === undefined) return [];
    const from = offsetOf(doc, line, column);
    const word = /^[^\s,:{}[\]]+|^.?/u.exec(doc.sliceString(from, from + 200))?.[0] ?? "";
    return {
      from,
      to: from + word.length,
      severity: severity === "note" ? "info" : severity,
      message,
      source: code,
    };
  });
}
