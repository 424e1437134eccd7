// Finds the CEL expression that the cursor is in, and completes that of a device selector.

import type { Vocabulary } from "schedlab";
import type { Words } from "../engine/words";
import { type Level, levelsAt } from "./context";
import type { Choice } from "./schema";
import { someOf } from "./schema/shapes";

/** An expression as far as the cursor. */
export interface Begun {
  /** Without YAML's quotes and escapes. */
  text: string;
  /** The one for a new string, which needs no escape there. */
  quote: string;
  /** Set if it is in a stand-in's rule, and not in a device selector. */
  rule?: { hasNode: boolean };
}

/** The sections of a stand-in that may be one bare expression, and the keys of a rule that take one. */
const SECTIONS = ["preEnqueue", "queueSort", "filter", "score", "permit", "prioritize"];
const RULE_KEYS = ["when", "require", "score", "order", "gang", "quorum"];
const WITHOUT_NODE = ["preEnqueue", "queueSort", "preFilter", "postFilter", "preScore", "gang", "quorum"];

const KEY = new RegExp(
  String.raw`\b(${["expression", ...SECTIONS, ...RULE_KEYS].join("|")})["']?:(?=[\s"'])`,
  "g",
);
const OPEN_SCALAR = /^\s*(?:"((?:[^"\\]|\\.)*)|'((?:[^']|'')*)|([^\s"'].*|))$/s;

/** `levels` end at the key, and `value` is what follows it. */
function ruleAt(levels: Level[], value: string): Begun["rule"] {
  const object = levels.findLastIndex(({ seen }) =>
    /^StandIn(Plugin|Extender)$/.test(seen.get("kind") ?? ""),
  );
  const keys = object < 0 ? [] : levels.slice(object).map(({ key }) => key ?? "");
  const [section = "", key = ""] = keys;
  const mayBeList = /^ *(#.*)?\n|^\s*(- |\[)/.test(value);
  const takesOne =
    keys.length === 1
      ? SECTIONS.includes(section) && !mayBeList
      : keys.length === 2 && RULE_KEYS.includes(key);
  return takesOne ? { hasNode: !keys.some((one) => WITHOUT_NODE.includes(one)) } : undefined;
}

/** `before` is a document as far as the cursor. */
export function expressionIn(before: string): Begun | undefined {
  const key = [...before.matchAll(KEY)].at(-1);
  if (!key) return undefined;
  const start = key.index + key[0].length;
  const column = key.index - before.lastIndexOf("\n", key.index) - 1;
  const value = before.slice(start);
  const [whole, double, single, plain = ""] = OPEN_SCALAR.exec(value) ?? [];
  const later = value.split("\n").slice(1);
  const hasEnded = later.some(
    (line, i) => `${line}x`.search(/\S/) <= column && (line.trim() !== "" || i === later.length - 1),
  );
  if (!whole || hasEnded) return undefined;
  const levels = levelsAt(before.slice(0, start));
  const rule = ruleAt(levels, value);
  if (!rule && (key[1] !== "expression" || levels.at(-2)?.key !== "cel")) return undefined;
  // Between braces, a comma ends a plain scalar.
  if (levels.at(-1)?.isFlow && /[,}]/.test(plain)) return undefined;
  if (double !== undefined) return { text: double.replaceAll('\\"', '"'), quote: "'", rule };
  return { text: single?.replaceAll("''", "'") ?? plain, quote: '"', rule };
}

export interface Completions {
  /** What the choices replace. */
  typed: string;
  /** Nothing has begun that these would continue. */
  isFresh?: boolean;
  choices: (Choice & { closing?: string })[];
}

export const described = (words: Record<string, string>) =>
  Object.entries(words).map(([word, help]) => ({ word, help }));

const GLOBALS = described({
  device: "The device that is tested.",
  quantity: 'An amount: quantity("40Gi").',
  semver: 'A version: semver("1.2.0").',
  has: "Whether an attribute is there. To read one that is not is an error.",
});

const MEMBERS = described({
  driver: "The name of its driver.",
  attributes: 'By domain and name: device.attributes["gpu.example.com"].model.',
  capacity: 'Quantities, by domain and name: device.capacity["gpu.example.com"].memory.',
  allowMultipleAllocations: "Whether claims may share it.",
});

const COMPARISONS = described({
  compareTo: "-1, 0 or 1, as it is less than the argument, equal or greater.",
  isGreaterThan: "Whether it is greater than the argument.",
  isLessThan: "Whether it is less than the argument.",
});

export const OF_STRINGS = described({
  startsWith: "Whether it starts with the argument.",
  endsWith: "Whether it ends with the argument.",
  contains: "Whether it contains the argument.",
  matches: "Whether a regular expression matches some part of it.",
  lowerAscii: "The same in lower case.",
});

const TABLE = String.raw`\bdevice\.(?<table>attributes|capacity)`;
const DOMAIN = String.raw`${TABLE}\[["'](?<domain>[^"']*)["']\]`;
const VALUE = String.raw`(?:\bdevice\.driver|${DOMAIN}(?:\.|\[["'])(?<name>\w+)(?:["']\])?)`;
export const WORD = String.raw`(?<typed>\w*)$`;
export const STRING = String.raw`\s*(?<opened>["']?)(?<typed>(?<=["'])[^"'\n]*|\w*)$`;

export const isInString = (text: string) =>
  /["']/.test(text.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, ""));

/** For what STRING has matched. Once a string has been opened, only strings go there. */
export const literalsAfter = (
  { opened, typed = "" }: Record<string, string>,
  choices: Choice[],
  quote: string,
  closing = "",
): Completions => ({
  typed,
  choices: opened
    ? choices
        .filter(({ word }) => word.startsWith('"'))
        .map((one) => ({ ...one, word: one.word.slice(1, -1), closing: opened + closing }))
    : choices.map((one) => ({ ...one, word: one.word.replace(/(?<!\\)"/g, quote), closing })),
});

export function completionsIn({ text, quote }: Begun, words: Words): Completions | undefined {
  const end = text.slice(-400);
  const endsIn = (pattern: string) => new RegExp(pattern).exec(end)?.groups;
  const entriesOf = (table?: string): Vocabulary =>
    table === "capacity" ? words.deviceCapacities : words.deviceAttributes;
  const namesIn = ({ table, domain }: Record<string, string>) =>
    entriesOf(table)
      .filter(({ key }) => key.startsWith(`${domain}/`))
      .map(({ key, values }) => ({
        word: key.replace(/.*\//, ""),
        help: `In the slices: ${someOf(values)}`,
      }));
  function literalsOf({ table, domain, name }: Record<string, string>) {
    if (!table) return words.drivers.map(({ key }) => `"${key}"`);
    const values = entriesOf(table).find(({ key }) => key === `${domain}/${name}`)?.values ?? [];
    return table === "capacity" ? values.map((value) => `quantity("${value}")`) : values;
  }
  const literals = (found: Record<string, string>, choices: Choice[], closing?: string) =>
    literalsAfter(found, choices, quote, closing);

  let found = endsIn(String.raw`${TABLE}\[${STRING}`);
  if (found) {
    const domains = new Set(entriesOf(found.table).map(({ key }) => key.replace(/\/.*/, "")));
    const choices = [...domains].map((domain) => ({
      word: `"${domain}"`,
      help: `It has ${someOf(namesIn({ ...found, domain }).map(({ word }) => word))}`,
    }));
    return literals(found, choices, "]");
  }
  found = endsIn(String.raw`${DOMAIN}\[${STRING}`);
  if (found) {
    const choices = namesIn(found).map((one) => ({ ...one, word: `"${one.word}"` }));
    return literals(found, choices, "]");
  }
  found = endsIn(String.raw`${VALUE}(?:\s*[=!]=|(?<call>\.(?:compareTo|is\w+Than)\())${STRING}`);
  if (found) {
    const choices = literalsOf(found).map((word) => ({ word }));
    return literals(found, choices, found.call && ")");
  }
  found = endsIn(String.raw`${VALUE}\.${WORD}`);
  if (found) {
    const [first = ""] = literalsOf(found);
    const isOrdered = found.table === "capacity" || first.startsWith("semver");
    return {
      typed: found.typed ?? "",
      choices: isOrdered ? COMPARISONS : first[0] === '"' ? OF_STRINGS : [],
    };
  }
  found = endsIn(String.raw`${DOMAIN}\.\??${WORD}`);
  if (found) return { typed: found.typed ?? "", choices: namesIn(found) };
  found = endsIn(String.raw`\bdevice\.${WORD}`);
  if (found) return { typed: found.typed ?? "", choices: MEMBERS };

  const typed = endsIn(String.raw`(?<![\w.])${WORD}`)?.typed;
  return typed === undefined || isInString(text)
    ? undefined
    : { typed, isFresh: typed === "", choices: GLOBALS };
}
