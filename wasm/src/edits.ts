import type { TextEdit } from "./answers.generated.js";

/** An edit by the offsets of a JavaScript string. CodeMirror takes a list of these as it is. */
export interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/** Those of a fix's edits that are to this file, which must have the text that the run was given. */
export function toChanges(file: { name: string; text: string }, edits: readonly TextEdit[]): TextChange[] {
  return edits
    .filter((edit) => edit.file === file.name)
    .map((edit) => ({
      from: offsetOf(file.text, edit.line, edit.column),
      to: offsetOf(file.text, edit.endLine, edit.endColumn),
      insert: edit.text,
    }));
}

/** The file's text after a fix. */
export function applyEdits(file: { name: string; text: string }, edits: readonly TextEdit[]): string {
  return toChanges(file, edits).reduceRight(
    (text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to),
    file.text,
  );
}

function offsetOf(text: string, line: number, column: number): number {
  let offset = 0;
  for (let at = 1; at < line; at++) {
    offset = text.indexOf("\n", offset) + 1;
    if (offset === 0) throw new RangeError(`the text has no line ${line}: has it changed since the run?`);
  }
  if (text[offset] === "\uFEFF") offset++;
  for (let at = 1; at < column; at++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  return offset;
}
