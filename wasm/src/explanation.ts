// The JSON of `schedlab explain`.

import type { Answer, Located, PodResult } from "./result.js";

/** Without a `pod`, an error among the diagnostics says why there is none. */
export type Explanation = PodExplanation | (Answer<"Explanation"> & { pod?: undefined });

/** Its place is that of the pod, or of the field at fault. */
export interface PodExplanation extends Answer<"Explanation">, Located {
  /** One plain sentence. */
  summary: string;
  /** Kubernetes' own words. Of a preemptor, those of the attempt in which it preempted. */
  message?: string;
  notes: string[];
  /** Of an Unschedulable pod. */
  cause?: Cause;
  rules: BlockingRule[];
  /** The blocked nodes, the closest to fitting first. */
  groups: NodeGroup[];
  shortages: Shortage[];
  preemption?: PreemptionAccount;
  /** Of a placed pod for which nodes were scored. */
  choice?: NodeChoice;
  /** With its `nodes`. */
  pod: PodResult;
}

export type Cause = "NoNodes" | "TooBig" | "Full" | "Fragmented" | "Rules" | "Refused";

/** One taint, request, term or the like. Its place is where it is written. */
export interface BlockingRule extends Located {
  title: string;
  plugin: string;
  /** Kubernetes' words. */
  message: string;
  note?: string;
  field?: string;
  /** How many nodes it blocks, and how many of those nothing else does. */
  nodes: number;
  alone: number;
}

/** Nodes that the same rules block. */
export interface NodeGroup {
  nodes: string[];
  blockers: Blocker[];
}

export interface Blocker {
  /** An index into `rules`. */
  rule: number;
  detail: string;
  /** Where the detail differs within the group: the node that it is of. */
  node?: string;
  /** That node comes closer to passing than others do. */
  closest?: true;
}

/** One resource, over the nodes that lack nothing but room. Amounts are quantities, such as "1500m". */
export interface Shortage {
  resource: string;
  needed: string;
  largest: string;
  mostFree: string;
  totalFree: string;
}

export interface PreemptionAccount {
  summary: string;
  /** The pod's own. */
  priority: number;
  /** The chosen one, then the least harmful first. */
  candidates: PreemptionCandidate[];
  deadEnds: { reason: string; nodes: string[] }[];
}

export interface PreemptionCandidate {
  node: string;
  victims: { pod: string; priority: number }[];
  budgetViolations: number;
  chosen: boolean;
  /** What decided against it. */
  verdict?: string;
}

/** The chosen node against the next best. Equal totals are a tie. */
export interface NodeChoice {
  winner: string;
  runnerUp: string;
  winnerTotal: number;
  runnerUpTotal: number;
  feasible: number;
  notExamined: number;
  /** Weighted scores, the one most in the winner's favour first. */
  margins: { plugin: string; winner: number; runnerUp: number; detail?: string }[];
}

export interface Fixes {
  apiVersion: "schedlab/v1";
  kind: "Fixes";
  /** Those that leave no pod worse off first, and then the smallest first. */
  fixes: Fix[];
  runs: number;
  /** The search reached its limit of runs. */
  cutShort: boolean;
}

/** All that it says was seen in a run of the edited files. */
export interface Fix {
  /** To be made together. */
  changes: string[];
  outcome: string;
  /** Show these with it. */
  warnings: string[];
  /** "namespace/name" of the pod, or of the replica that takes its place. */
  pod: string;
  node: string;
  /** Of the pod's own workload. */
  stillWaiting: number;
  newlyWaiting: string[];
  newlyPreempted: string[];
  /** For `applyEdits` or `toChanges`. */
  edits: TextEdit[];
  /** The same as a unified diff. */
  diff: string;
  /** The same with kubectl, for objects that came from a cluster. */
  commands: string[];
}

/** Puts `text` in the place of a range of the file as the run had it. The end is not part of the range. */
export interface TextEdit extends Required<Located> {
  endLine: number;
  endColumn: number;
  text: string;
}
