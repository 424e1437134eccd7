// Changes to one document of a YAML stream that keep its comments, and leave the other documents alone.

import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parse,
  parseAllDocuments,
  parseDocument,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from "yaml";

// Every scalar is a string to this schema, so each is written back as it was.
const AS_WRITTEN = { schema: "failsafe", logLevel: "silent" } as const;

export type Value = string | number | Value[] | { [key: string]: Value };

/** The range of the last document of this kind. */
export function findDocument(text: string, kind: string): { from: number; to: number } | undefined {
  if (!text.includes(kind)) return undefined;
  const found = [...parseAllDocuments(text, AS_WRITTEN)].findLast(
    (document) => document.get("kind") === kind,
  );
  return found && { from: found.range[0], to: found.range[2] };
}

/** The text of one document after a change. JSON stays JSON. */
export function changeDocument(text: string, change: (root: YAMLMap) => void): string {
  const document: Document = parseDocument(text, AS_WRITTEN);
  if (document.errors.length > 0 || !isMap(document.contents)) {
    throw new Error("The YAML that this would change has an error. Mend that first.");
  }
  change(document.contents);
  const changed = document.toString({
    lineWidth: 0,
    flowCollectionPadding: /\{ \S/.test(text),
    indentSeq: !/^( *)\w+:\s*\n\1- /m.test(text.replace(/#.*/g, "")),
  });
  return /^\s*\{\s*"/.test(text) && !/(^|\s)#/.test(text)
    ? `${JSON.stringify(parse(changed), null, 2)}\n`
    : changed;
}

/** Collections go on one line. A string is quoted unless kubectl is sure to read it as one. */
export function nodeOf(value: Value): Node {
  if (typeof value === "number") return new Scalar(String(value));
  if (typeof value === "string") {
    const isPlain =
      /^[a-z][\w./-]*$|^\d+[smh]$/i.test(value) && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(value);
    return Object.assign(new Scalar(value), { type: isPlain ? Scalar.PLAIN : Scalar.QUOTE_DOUBLE });
  }
  if (Array.isArray(value)) return Object.assign(new YAMLSeq(), { flow: true, items: value.map(nodeOf) });
  const map = Object.assign(new YAMLMap(), { flow: true });
  for (const [key, member] of Object.entries(value)) map.set(nodeOf(key), nodeOf(member));
  return map;
}

export function set(map: YAMLMap, key: string, value: Value) {
  replace(map, key, nodeOf(value));
}

function replace<T extends Node>(map: YAMLMap, key: string, node: T): T {
  const old = map.get(key, true);
  if (isNode(old))
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, anchor: old.anchor });
  map.set(key, node);
  return node;
}

function child<T extends YAMLMap | YAMLSeq>(
  map: YAMLMap,
  key: string,
  is: (node: unknown) => boolean,
  empty: T,
): T {
  const old: unknown = map.get(key, true);
  if (is(old)) return old as T;
  if (old && !(isScalar(old) && /^(|~|null)$/.test(String(old.value)))) {
    throw new Error(`The page cannot change \`${key}\` as it is written. Edit it in the text.`);
  }
  return replace(map, key, empty);
}

/** These two make the member if it is missing. */
export const mapAt = (map: YAMLMap, ...keys: string[]): YAMLMap =>
  keys.reduce((outer, key) => child(outer, key, isMap, new YAMLMap()), map);
export const listAt = (map: YAMLMap, key: string): YAMLSeq => child(map, key, isSeq, new YAMLSeq());

export const findItem = (list: unknown, name: string) =>
  isSeq(list)
    ? (list.items.find((item) => isMap(item) && item.get("name") === name) as YAMLMap | undefined)
    : undefined;

/** Appends a map whose own members are on lines of their own. */
export function addBlock(list: YAMLSeq, members: { [key: string]: Value }): YAMLMap {
  const item = Object.assign(nodeOf(members) as YAMLMap, { flow: false });
  if (list.items.length === 0) list.flow = false;
  list.add(item);
  return item;
}

/** Removes a member or an item. Its comments stay behind, above `keeper`. */
export function remove(from: YAMLMap | YAMLSeq, what: string | Node, keeper: YAMLMap) {
  const at = from.items.findIndex(
    (item) => item === what || (isMap(from) && String((item as { key: unknown }).key) === what),
  );
  if (at < 0) return;
  const comments = [keeper.commentBefore];
  visit(Object.assign(new YAMLSeq(), { items: from.items.splice(at, 1) }), {
    Node(_, node) {
      comments.push(node.commentBefore, node.comment);
    },
  });
  keeper.commentBefore = comments.filter(Boolean).join("\n") || undefined;
}
