// The JSON of `schedlab run`, and of a run's timeline.

/** A place in the input. All three are absent where there is none to name. */
export interface Located {
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
}

/** What every answer about one run begins with. */
export interface Answer<Kind extends string> {
  apiVersion: "schedlab/v1";
  kind: Kind;
  kubernetes: string;
  seed: number;
  diagnostics: Diagnostic[];
}

export interface Result extends Answer<"Result"> {
  /** Present when a Policy or the legacy switch is in force. */
  legacy?: true;
  pods: PodResult[];
  /** These two are absent where the input has none. */
  workloads?: WorkloadResult[];
  steps?: StepResult[];
  /** How many objects of each kind were passed over because they do not affect scheduling. */
  skipped: Record<string, number>;
}

export type Severity = "error" | "warning" | "note";

export interface Diagnostic extends Located {
  severity: Severity;
  code: string;
  message: string;
  field?: string;
}

export type PodStatus =
  | "Scheduled"
  | "Unschedulable"
  | "Gated"
  | "Rejected"
  | "Ignored"
  | "Error"
  | "Preempted"
  | "Evicted"
  | "Deleted";

export interface PodResult {
  namespace: string;
  name: string;
  /** Its topmost owner, such as "deployment/web". */
  workload?: string;
  status: PodStatus;
  node?: string;
  /** Word for word what Kubernetes writes. */
  message?: string;
  /** Each is "namespace/name". */
  victims?: string[];
  /** Of a pod that is Preempted (by the scheduler) or Evicted (by the kubelet): "namespace/name". */
  preemptedBy?: string;
  /** Equally good nodes, among which the seed chose. At most ten are named, unless the pod is explained. */
  tie?: { count: number; nodes: string[] };
  /** What its node said to it. A refusal does not change `status`. */
  kubelet?: KubeletVerdict;
  /** Every node at the pod's last attempt, if the pod is explained and had one. */
  nodes?: NodeExplanation[];
}

export interface KubeletVerdict {
  admitted: boolean;
  /** Of a refusal, such as "OutOfcpu". */
  reason?: string;
  message?: string;
  /** The pods that it evicted for this one, and those that it failed to kill: "namespace/name". */
  victims?: string[];
  failedKills?: string[];
}

export type Verdict = "Feasible" | "Filtered" | "NotExamined";

export interface NodeExplanation {
  name: string;
  verdict: Verdict;
  reasons: FilterReason[];
  /** By plugin. Those that skipped are absent. */
  scores: Record<string, PluginScore>;
  /** Absent where scoring did not run. */
  total?: number;
}

export interface FilterReason {
  plugin: string;
  /** Kubernetes' words. */
  message: string;
  /** schedlab's, with the figures. May be empty. */
  detail: string;
}

export interface PluginScore {
  raw: number;
  normalized: number;
  weighted: number;
}

export interface WorkloadResult extends Located {
  kind: string;
  namespace: string;
  name: string;
  desired: number;
  ready: number;
  /** Pods of the newest template. */
  updated: number;
  state: "Complete" | "Short" | "Stalled" | "Paused";
  /** Why it is not complete. */
  message?: string;
}

export interface StepResult extends Located {
  /** The step's key, such as "drain" or "expect". */
  action: string;
  description: string;
  /** Seconds since the run began, when the cluster had settled after it. */
  time: number;
  /** An expectation was not met, a request was refused, or a drain was blocked. */
  failed: boolean;
  message?: string;
  /** These two count all pods that are not terminating. */
  scheduled: number;
  pending: number;
}

export interface RunEvent {
  /** Seconds since the run began. */
  time: number;
  /** From 1, and 0 before the first. */
  step: number;
  /** Such as "Scheduled" or "FailedScheduling". */
  reason: string;
  namespace: string;
  /** Such as "pod/web-0". */
  object: string;
  message: string;
  /** Of an attempt to schedule: what `Run.explainAttempt` takes. */
  attempt?: number;
}

/** Every pod, of the input too, once the cluster had settled after a step. */
export interface ClusterState {
  step: number;
  time: number;
  nodes: NodeState[];
  pending: { pod: string; message?: string }[];
  workloads: WorkloadResult[];
}

export interface NodeState {
  name: string;
  cordoned: boolean;
  unreachable: boolean;
  /** Each is "key=value:Effect". */
  taints: string[];
  /** Each is "namespace/name". */
  pods: string[];
  terminating: string[];
}
