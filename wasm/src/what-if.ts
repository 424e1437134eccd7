// The JSON of `schedlab diff`, `capacity`, `resilience` and `check`.

import type { Answer, Diagnostic, Located, PodStatus } from "./result.js";

export interface Diff {
  apiVersion: "schedlab/v1";
  kind: "Diff";
  /** Of both sides. */
  diagnostics: Diagnostic[];
  /** Both are absent if either's configuration was refused. */
  before?: DiffSide;
  after?: DiffSide;
  unchanged: number;
  /** Pods and workloads that were taken for the same under a new name. */
  renamed: number;
  changes: PodChange[];
}

export interface DiffSide {
  kubernetes: string;
  seed: number;
  unplaced: number;
  preempted: number;
  cluster: Footprint;
  zones: Footprint[];
}

export interface Footprint {
  zone?: string;
  nodes: number;
  /** With a pod that is neither a DaemonSet's nor a mirror pod. */
  nodesInUse: number;
  pods: number;
  /** In thousandths for cpu, and otherwise in whole units. */
  resources: { resource: string; requested: number; allocatable: number; busiestPercent: number }[];
}

export interface PodChange {
  change: "NoLongerFits" | "NewlyFits" | "StatusChanged" | "Moved" | "Added" | "Removed";
  namespace: string;
  workload?: string;
  before?: Standing;
  after?: Standing;
  /** Why a pod that moved did not take its old node. Only the first few have one. */
  reason?: string;
  /** Between two releases: the differences that caused it. */
  behaviours?: { name: string; description: string }[];
}

/** Where a pod stands at the end of a run. */
export interface Standing {
  name?: string;
  status: PodStatus | "Refused" | "NotCreated";
  node?: string;
  message?: string;
}

export interface CapacityQuestion {
  /**
   * Each as [NAMESPACE/]KIND/NAME, or a name alone. With a pool, =REPLICAS may follow. If there are none and
   * there is no pool: every workload that can be scaled.
   */
  workloads?: readonly string[];
  /** At most one of these: a NodePool to add nodes to, or a node to add copies of. */
  pool?: string;
  like?: string;
  /** Counting stops at this many more replicas. */
  max?: number;
}

export interface Capacity extends Answer<"Capacity"> {
  /** Each as if it alone grew. */
  workloads: { namespace: string; workload: string; replicas: number; room: Room }[];
  /** If several were named: `more` is of each, all at once. */
  together?: Room;
  nodesNeeded?: NodesNeeded;
}

export interface Room {
  /** With no pod preempted. */
  more: number;
  /** How many of those go to each node. */
  nodes: Record<string, number>;
  /** What stops one more. Absent if counting stopped first. */
  next?: Shortfall;
  byPreemption?: { more: number; victims: number };
}

/** Pods of one workload that find no place. */
export interface Shortfall {
  namespace: string;
  workload: string;
  pods: number;
  message: string;
  obstacles: Obstacle[];
}

/** One filter's complaint, and the nodes that it holds for. */
export interface Obstacle {
  plugin: string;
  message: string;
  /** A taint, cordon or node affinity. Nothing else is counted of such a node. */
  bars: boolean;
  nodes: number;
  exampleNode: string;
  exampleDetail: string;
}

export interface NodesNeeded {
  pool?: string;
  like?: string;
  /** To add. */
  nodes: number;
  /** Pods without a place if none is added. */
  waiting: number;
  daemonPods: number;
  victims: number;
  unhelped: Shortfall[];
}

export interface ResilienceQuestion {
  /** "node" (the default), "zone", or the key of any node label. */
  by?: string;
  /** How long after the loss the cluster is judged. If absent, "10m". */
  wait?: string;
}

export interface Resilience extends Answer<"Resilience"> {
  by: string;
  wait: string;
  /** No loss is blamed for these. */
  alreadyUnplaced: number;
  losses: Loss[];
}

export interface Loss {
  /** The node, or the label's value. */
  name: string;
  nodes: number;
  /** That ran there, without DaemonSet and mirror pods. */
  pods: number;
  preempted: number;
  /** Of both of those, the pods that nothing has replaced. */
  lost: number;
  casualties: Casualty[];
  /** Workloads of several replicas that had all of them there. */
  outages: string[];
}

export interface Casualty {
  namespace: string;
  name: string;
  workload?: string;
  node: string;
  fate: "Unschedulable" | "NoController" | "WaitsForNode" | "NotEvicted" | "NotReplaced" | "Replaced";
  message?: string;
  preemptedBy?: string;
  /** For WaitsForNode: whether it runs again once the Node is deleted. */
  recovers?: boolean;
}

export interface CheckResult extends Answer<"Check"> {
  /** How many were run, from `seed` on. */
  seeds: number;
  /** No case failed, and no input was refused. */
  passed: boolean;
  cases: CheckCase[];
}

/** An expectation, a workload, or pods that have no workload. */
export interface CheckCase extends Located {
  name: string;
  /** Known: it fails, but no worse than in the baseline. */
  status: "Passed" | "Known" | "Failed";
  message?: string;
  /** The first that gave this status, unless it passed. */
  seed?: number;
  failedSeeds?: number;
}
