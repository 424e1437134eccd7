// Where in a document the cursor is. Text that is being typed seldom parses, so this reads only indentation and
// brackets.

/** A map that encloses the cursor. */
export interface Level {
  /** The member that the cursor is in, unless it is where a key goes. */
  key?: string;
  /** The members before it, each with its value if that is a scalar. */
  seen: Map<string, string>;
  /** It is written between braces. */
  isFlow?: boolean;
}

interface Open extends Level {
  /** The column of its keys, or the bracket that opened it. */
  at: number | "{" | "[";
}

const TOKEN =
  /\n|(?<=^|\s)#.*|-(?=\s)|[{}[\],]|("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?:[^\s:{}[\],]|:(?![\s{[]|$))+)(:(?=[\s{[]|$)|(?<=["']):)?/g;

/** `text` is a document up to the start of the word at the cursor. The outermost level comes first. */
export function levelsAt(text: string): Level[] {
  const open: Open[] = [];
  const inFlow = () => typeof open.at(-1)?.at === "string";
  let lineStart = 0;
  let keyOnLine = false;

  const closeBeyond = (column: number) => {
    while (Number(open.at(-1)?.at) > column) open.pop();
  };
  const blockAt = (column: number): Open => {
    closeBeyond(column);
    if (open.at(-1)?.at !== column) open.push({ at: column, seen: new Map() });
    return open.at(-1) as Open;
  };

  for (const { 0: token, 1: word, 2: colon, index } of text.matchAll(TOKEN)) {
    const top = open.at(-1);
    const scalar = word?.replace(/^["']|["']$/g, "") ?? "";
    if (token === "\n") {
      lineStart = index + 1;
      keyOnLine = false;
    } else if (token === "-") {
      if (!inFlow()) closeBeyond(index - lineStart);
    } else if (token === "{" || token === "[") {
      open.push({ at: token, seen: new Map(), isFlow: true });
    } else if (token === "}" || token === "]") {
      if (inFlow()) open.pop();
    } else if (token === ",") {
      if (top?.at === "{") top.key = undefined;
    } else if (colon && (inFlow() || !keyOnLine)) {
      const level = top && inFlow() ? top : blockAt(index - lineStart);
      level.key = scalar;
      level.seen.set(scalar, "");
      keyOnLine = true;
    } else if (word && top?.key !== undefined) {
      top.seen.set(top.key, scalar);
    }
  }
  if (!inFlow() && !keyOnLine) blockAt(text.length - lineStart).key = undefined;
  return open.filter(({ at }) => at !== "[");
}
