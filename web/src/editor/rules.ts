// Completion inside the CEL expressions of a stand-in's rules.

import type { Vocabulary } from "schedlab";
import type { Words } from "../engine/words";
import { RULE_VARIABLES } from "../kinds.generated";
import {
  type Begun,
  type Completions,
  described,
  isInString,
  literalsAfter,
  OF_STRINGS,
  STRING,
  WORD,
} from "./expression";
import type { Choice } from "./schema";
import { someOf } from "./schema/shapes";

const POD = described({ pod: "The pod that is being scheduled." });
const NODE = described({ node: "The node that is being judged. The pod is not on it yet." });

const FUNCTIONS = described({
  min: "The lesser of two: min(a, b).",
  max: "The greater of two: max(a, b).",
  abs: "A number without its sign.",
  int: "A whole number, from a number or a string.",
  double: "A number with a fraction. To divide two ints drops it.",
  string: "A value as text.",
  size: "How many items or characters there are.",
  duration: 'A length of time: duration("10m").',
  quantity: 'An amount: quantity("4Gi").asInteger().',
});

const OF_LISTS = described({
  size: "How many there are: size().",
  exists: "Whether one passes: exists(p, p.priority > 0).",
  all: "Whether every one passes: all(p, p.priority > 0).",
  filter: "Those that pass: filter(p, p.priority > 0).",
  map: "A value for each: map(p, p.requests.cpu).",
});

const OF_NUMBERS = described({ sum: "All of them added up.", min: "The least.", max: "The greatest." });

const OF_DURATIONS = described({
  getSeconds: "In whole seconds.",
  getMinutes: "In whole minutes.",
  getHours: "In whole hours.",
});

const GANG: Vocabulary = ["schedlab/gang", "schedlab/gang-size"].map((key) => ({ key, values: [] }));

const FIELD = String.raw`(?<![\w.])(?<owner>\w+)\.(?<field>\w+)`;
const ENTRY = String.raw`${FIELD}(?:\.|\[["'])(?<key>[^"'\s]+?)(?:["']\])?`;

export function ruleCompletionsIn({ text, quote, rule }: Begun, words: Words): Completions | undefined {
  const end = text.slice(-400);
  const endsIn = (pattern: string) => new RegExp(pattern).exec(end)?.groups;
  /** The names that macros give to each pod of a node. */
  const bound = [...text.matchAll(/(?:\.pods|\))\.(?:all|exists|exists_one|filter|map)\(\s*(\w+)\s*,/g)].map(
    ([, name = ""]) => name,
  );
  const fieldsOf = (owner = "") => {
    if (owner === "pod" || bound.includes(owner)) return RULE_VARIABLES.pod;
    return owner === "node" && rule?.hasNode ? RULE_VARIABLES.node : [];
  };
  const typeOf = ({ owner, field }: Record<string, string>) =>
    fieldsOf(owner).find(({ name }) => name === field)?.type ?? "";
  function entriesOf(found: Record<string, string>): Vocabulary {
    const type = typeOf(found);
    if (type === "map(string, int)")
      return [...new Set(["cpu", "memory", ...words.resources])].map((key) => ({ key, values: [] }));
    if (!type.startsWith("map")) return [];
    if (found.field === "annotations") return GANG;
    return found.owner === "node" || found.field === "nodeSelector" ? words.nodeLabels : words.podLabels;
  }
  const keysOf = (found: Record<string, string>): Choice[] =>
    entriesOf(found).map(({ key, values }) => ({
      word: key,
      help: values.length > 0 ? `In this scenario: ${someOf(values)}` : undefined,
    }));
  const strings = (found: Record<string, string>, choices: Choice[], closing?: string) =>
    literalsAfter(
      found,
      choices.map((one) => ({ ...one, word: `"${one.word}"` })),
      quote,
      closing,
    );

  let found = endsIn(String.raw`${FIELD}\[${STRING}`);
  if (found) return strings(found, keysOf(found), "]");
  found = endsIn(String.raw`${ENTRY}\s*[=!]=${STRING}`) ?? endsIn(String.raw`${FIELD}\s*[=!]=${STRING}`);
  if (found && typeOf(found).includes("string")) {
    const { field = "", key } = found;
    const kind = { pool: "NodePool", priorityClassName: "PriorityClass", namespace: "Namespace" }[field];
    const values =
      entriesOf(found).find((one) => one.key === key)?.values ?? words.names.get(kind ?? "") ?? [];
    if (values.length > 0)
      return strings(
        found,
        values.map((word) => ({ word })),
      );
  }
  if (isInString(text)) return undefined;

  found = endsIn(String.raw`${FIELD}\.${WORD}`);
  if (found) {
    const type = typeOf(found);
    const members = { string: OF_STRINGS, duration: OF_DURATIONS, "list(schedlab.Pod)": OF_LISTS }[type];
    // Other keys need brackets.
    return {
      typed: found.typed ?? "",
      choices: members ?? keysOf(found).filter(({ word }) => /^\w+$/.test(word)),
    };
  }
  found = endsIn(String.raw`(?<![\w.])(?<owner>[a-zA-Z_]\w*)\.${WORD}`);
  if (found) {
    const choices = fieldsOf(found.owner).map(({ name, type, doc }) => ({
      word: name,
      help: `${type}. ${doc}`,
    }));
    return { typed: found.typed ?? "", choices };
  }
  found = endsIn(String.raw`\.(?<macro>filter|map)\((?:[^()]|\([^()]*\))*\)\.${WORD}`);
  if (found) return { typed: found.typed ?? "", choices: found.macro === "map" ? OF_NUMBERS : OF_LISTS };

  const typed = endsIn(String.raw`(?<![\w.])${WORD}`)?.typed;
  if (typed === undefined) return undefined;
  const own = [...new Set(bound)].map((word) => ({ word, help: "One of the node's pods." }));
  return {
    typed,
    isFresh: typed === "",
    choices: [...POD, ...(rule?.hasNode ? NODE : []), ...own, ...FUNCTIONS],
  };
}
