import type { Located } from "schedlab";

const MAX_CHARACTERS = 100_000;

export interface Excerpt {
  lines: string[];
  /** Absent if the lines are not the file's, because it has the object on one. */
  firstLine?: number;
  /** It is only the beginning. */
  cut: boolean;
}

/** The YAML or JSON value that starts at a place, without the indentation that it has there. */
export function excerptOf(text: string, { line = 1, column = 1 }: Located): Excerpt {
  let lineStart = 0;
  for (let at = 1; at < line; at++) lineStart = text.indexOf("\n", lineStart) + 1;
  let start = lineStart;
  for (let at = 1; at < column; at++) start += (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1;
  const rest = text.slice(start, start + MAX_CHARACTERS);
  const isFlow = rest.startsWith("{");
  const indent = isFlow ? text.slice(lineStart, start).search(/\S|$/) : column - 1;
  const end = isFlow ? endOfBraces(rest) : rest.search(new RegExp(`\\n(---|(?! {${indent}}) *[^\\s#])`));
  const value = end < 0 ? rest : rest.slice(0, end);
  const cut = end < 0 && rest.length === MAX_CHARACTERS;

  if (isFlow && !value.includes("\n")) {
    try {
      return { lines: JSON.stringify(JSON.parse(value), null, 2).split("\n"), cut };
    } catch {
      // It is YAML, or cut short, and stays as it is written.
    }
  }
  const margin = new RegExp(`^ {0,${indent}}`);
  const lines = value.trimEnd().split(/\r?\n/);
  return { lines: lines.map((one) => one.replace(margin, "")), firstLine: line, cut };
}

const LINES_AROUND = 50;
const MAX_LINE_CHARACTERS = 1000;

export function linesAround(text: string, line: number) {
  const firstLine = Math.max(line - LINES_AROUND, 1);
  const lines = text.split(/\r\n?|\n/, firstLine + 2 * LINES_AROUND).slice(firstLine - 1);
  return { lines: lines.map((one) => one.slice(0, MAX_LINE_CHARACTERS)), firstLine };
}

function endOfBraces(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === "{") depth++;
    else if (token === "}" && --depth === 0) return index + 1;
  }
  return -1;
}
