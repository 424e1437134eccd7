// The shapes that several kinds share.

import type { Vocabulary } from "schedlab";
import type { Field, Shape } from "../schema";

export const map = (fields: Record<string, Field>): Shape => ({ fields });

export const oneOf = (choices: string[] | Record<string, string>): Shape => ({
  values: () =>
    Array.isArray(choices)
      ? choices.map((word) => ({ word }))
      : Object.entries(choices).map(([word, help]) => ({ word, help })),
});

export const BOOLEAN: Shape = { values: () => ["true", "false"].map((word) => ({ word, literal: true })) };

export const nameOf = (kind: string): Shape => ({
  values: ({ words }) =>
    (words.names.get(kind) ?? []).map((word) => ({ word, help: `A ${kind} in this scenario.` })),
});

const NOUNS = {
  nodeLabels: "node label",
  podLabels: "pod label",
  taints: "taint",
  drivers: "driver of pools",
  deviceAttributes: "device's attribute",
  deviceCapacities: "device's capacity",
  deviceTaints: "device's taint",
};
type Source = keyof typeof NOUNS;

export const someOf = (values: string[]) => values.slice(0, 6).join(", ") + (values.length > 6 ? ", …" : "");

const keysOf = (vocabulary: Vocabulary, source: Source) =>
  vocabulary.map(({ key, values }) => ({
    word: key,
    help: `A ${NOUNS[source]} in this scenario: ${someOf(values)}`,
  }));

const valuesOf = (vocabulary: Vocabulary, key?: string) =>
  (vocabulary.find((entry) => entry.key === key)?.values ?? []).filter(Boolean).map((word) => ({ word }));

export const keyOf = (source: Source): Shape => ({ values: ({ words }) => keysOf(words[source], source) });

/** Of the `key` beside it. */
export const valueFor = (source: Source): Shape => ({
  values: ({ words, seen }) => valuesOf(words[source], seen.get("key")),
});

export const labels = (source: Source): Shape => ({
  keys: ({ words }) => keysOf(words[source], source),
  values: ({ words }, key) => valuesOf(words[source], key),
});

export const requirement = (source: Source, ...operators: string[]) =>
  map({
    key: ["The label to test.", keyOf(source)],
    operator: [
      "How it is tested against the values.",
      oneOf(["In", "NotIn", "Exists", "DoesNotExist", ...operators]),
    ],
    values: ["Leave them out for Exists and DoesNotExist.", valueFor(source)],
  });

export const POD_SELECTOR = map({
  matchLabels: ["Labels that must all match.", labels("podLabels")],
  matchExpressions: ["Tests that must all pass.", requirement("podLabels")],
});

export const RESOURCES: Shape = {
  keys: oneOf({
    cpu: "In cores. 500m is half of one.",
    memory: "In bytes: 512Mi, 2Gi. A lower-case m means thousandths of a byte.",
    "ephemeral-storage": "Local disk, in bytes.",
    pods: "How many pods a node takes.",
    "nvidia.com/gpu": "An extended resource: whole numbers, and a request must equal its limit.",
  }).values,
};

export const EFFECT = oneOf({
  NoSchedule: "Keeps new pods off, unless they tolerate it.",
  PreferNoSchedule: "Only lowers the node's score.",
  NoExecute: "Keeps new pods off, and evicts those that run there.",
});

export const TAINT = map({
  key: ["What a toleration must name.", keyOf("taints")],
  value: ["What a toleration with Equal must match.", valueFor("taints")],
  effect: ["What it does to pods that do not tolerate it.", EFFECT],
});

export const metadata = (source: Source) =>
  map({
    name: ["Unique among the objects of its kind and namespace."],
    namespace: ["`default` if it is left out.", nameOf("Namespace")],
    labels: ["What selectors match.", labels(source)],
    annotations: ["Scheduling reads very few of these."],
  });
