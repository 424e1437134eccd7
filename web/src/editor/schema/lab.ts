// Loads, experiments and the rules of stand-ins.

import { STRUCTS } from "../../kinds.generated";
import type { Field, Shape } from "../schema";
import { POD_SPEC } from "./pod";
import { PROFILE } from "./scheduler";
import { keyOf, labels, map, metadata, oneOf, RESOURCES } from "./shapes";

const OF_SPREAD: Record<string, string> = {
  oneOf: "The values to draw from.",
  weights: "How often each of oneOf is drawn.",
  min: "With max: any value between the two.",
  max: "With min: any value between the two.",
  mean: "Many small values and a few large ones, with this mean.",
  median: "With p90: half of the values are below it.",
  p90: "With median: nine values in ten are below it.",
};

/** It is a scalar, a list or a map. These are the keys of the map. */
const SPREAD: Shape = {
  keys: () => Object.keys(STRUCTS.Spread ?? {}).map((word) => ({ word, help: OF_SPREAD[word] })),
};

const TRACE = map({
  file: ["The name of a .csv or .tsv file among the others."],
  columns: [
    "Which column has what.",
    map({
      arrival: ["When a job arrived."],
      duration: ["How long it ran."],
      started: ["With ended, in place of duration."],
      ended: ["When it ended, in place of duration."],
      gangSize: ["How many pods it had."],
      priorityClassName: ["Its PriorityClass."],
      requests: ["A column for each resource.", RESOURCES],
      labels: ["A column for each label."],
    }),
  ],
  units: ["Of columns with bare numbers: {arrival: s, duration: m, memory: Mi}."],
  dates: ["For dates such as 03/04/2025.", oneOf(["dayFirst", "monthFirst"])],
});

export const LOAD: Record<string, Field> = {
  rate: ["How many arrive, at random: 500/h or 3/10m."],
  daily: ["Weights for equal parts of a day, which make the rate rise and fall."],
  start: ["When the first may arrive."],
  length: ["For how long they arrive."],
  duration: ["How long a pod runs: a value, a list or a spread.", SPREAD],
  requests: ["Of each pod. Each is a value, a list or a spread.", { ...RESOURCES, member: SPREAD }],
  gangSize: ["How many pods arrive together: a value, a list or a spread.", SPREAD],
  template: [
    "The rest of each pod.",
    map({ metadata: ["Their labels.", metadata("podLabels")], spec: ["As a Pod's.", POD_SPEC] }),
  ],
  trace: ["Arrivals from a table, in place of a rate.", TRACE],
};

const SWEPT: Shape = {
  values: ({ words }) =>
    ["Load", "NodePool", "StandInPlugin"].flatMap((kind) =>
      (words.names.get(kind) ?? []).map((name) => ({ word: `${kind.toLowerCase()}/${name}` })),
    ),
};

export const experiment = (anyObject: Shape): Record<string, Field> => ({
  policies: [
    "What to compare. The others are judged against the first.",
    map({
      name: ["What the results call it."],
      profile: ["Takes the place of the scheduler's profile.", PROFILE],
      objects: ["What only this policy has, such as a NodePool.", anyObject],
    }),
  ],
  seeds: ["How many times each policy is played, with other arrivals. 5 by default."],
  groupBy: ["A label of the pods. The waits are given for each of its values.", keyOf("podLabels")],
  sweep: [
    "Plays every policy with each value of one field.",
    map({
      object: ["KIND/NAME, such as nodepool/general.", SWEPT],
      field: ["A path in it, such as count or requests.cpu."],
      values: ["A list of numbers or texts."],
    }),
  ],
});

const RULE = map({
  when: ["CEL. The rule matches only where this is true."],
  require: ["CEL. Where this is false, the pod is turned down."],
  score: ["The node's score: a number, or CEL."],
  order: ["CEL, in queueSort. The pod with the lowest value goes first."],
  gang: ["CEL, in permit. Pods with the same value wait for each other."],
  quorum: ["How many pods must have a node before any goes on: a number, or CEL."],
  timeout: ["How long a pod waits at permit. 60s by default."],
  pods: ["The labels that the pod must have.", labels("podLabels")],
  podNames: ["The pods that match."],
  nodes: ["The labels that the node must have.", labels("nodeLabels")],
  nodeNames: ["The nodes that match."],
  status: [
    "The answer.",
    oneOf(["Success", "Error", "Unschedulable", "UnschedulableAndUnresolvable", "Wait", "Skip", "Pending"]),
  ],
  reason: ["The message."],
  scale: [
    "In normalizeScore.",
    oneOf({ Proportional: "The highest score becomes 100.", Reverse: "The highest score becomes 0." }),
  ],
  allow: ["In permit: releases the waiting pods with these labels.", labels("podLabels")],
  reject: ["In permit: rejects the waiting pods with these labels.", labels("podLabels")],
  evict: ["Evicts the pods with these labels.", labels("podLabels")],
  spare: ["In an extender's preempt: keeps the pods with these labels.", labels("podLabels")],
});

const sections = (helps: Record<string, string>): Record<string, Field> =>
  Object.fromEntries(Object.entries(helps).map(([name, help]) => [name, [help, RULE]]));

export const STAND_IN_PLUGIN = sections({
  preEnqueue: "Rules, or CEL that must be true for a pod to enter the queue.",
  queueSort: "Rules, or CEL whose lowest value goes first. Disable PrioritySort to use it.",
  preFilter: "Rules that answer once for a pod.",
  addPod: "Rules that answer when a pod is added for a trial.",
  removePod: "Rules that answer when a pod is removed for a trial.",
  filter: "Rules, or CEL that must be true of a node.",
  postFilter: "Rules that answer when no node is left.",
  preScore: "Rules that answer once for a pod.",
  score: "Rules, or CEL that gives a node's score, from 0 to 100.",
  normalizeScore: "Rules that scale the scores.",
  reserve: "Rules that answer on the chosen node.",
  permit: "Rules, or CEL that must be true for a pod to be bound.",
  preBind: "Rules that answer before binding.",
  bind: "Rules that answer in place of binding.",
  postBind: "This point has no answer.",
});

export const STAND_IN_EXTENDER: Record<string, Field> = {
  urlPrefix: ["That of the extender that it answers for."],
  ...sections({
    filter: "Rules, or CEL that must be true of a node.",
    prioritize: "Rules, or CEL that gives a node's score, from 0 to 10.",
    preempt: "Rules for the victims.",
    bind: "Rules that answer in place of binding.",
  }),
};
