export interface InputFile {
  name: string;
  /** YAML or JSON. Bytes are read as the command reads a file. */
  text: string | Uint8Array;
}

export interface RunOptions {
  /** A release, such as "1.34". If absent, the Scenario's or the default. */
  kubernetes?: string;
  /** A whole number from 0 to 2^32 - 1. If absent, the Scenario's or 1. */
  seed?: number;
  /** For objects that name none. If absent, "default". */
  namespace?: string;
  /** Makes removed plugins and old configurations available. A Scenario or a Policy can do so too. */
  legacy?: boolean;
  /** Turns on `Run.metrics`. */
  metrics?: boolean;
}

export interface Progress {
  /** Pods that the scheduler has tried at least once. */
  attempted: number;
  /** Pods that it was given. */
  queued: number;
  done: boolean;
}

export interface FinishOptions {
  /** Stops the run between two slices. It can be taken up again. */
  signal?: AbortSignal;
  /** Called after each slice. */
  onProgress?: (progress: Progress) => void;
}

export interface ResultOptions {
  /** Gives each pod its `nodes`. */
  explain?: boolean;
}

/** The files, kept in parsed form from one run to the next. */
export interface Workspace {
  /** Replaces the list of files. One with the same name and text as before is not parsed again. */
  setFiles(files: readonly InputFile[]): void;
  /** Begins a run of the files as they are now. Bad input is reported in its result. */
  start(options?: RunOptions): Run;
}

export interface Run {
  /** Goes on for at most this many scheduling attempts. */
  advance(attempts: number): Progress;
  /** Goes on until the cluster has settled, in short slices between which other tasks run. */
  finish(options?: FinishOptions): Promise<void>;
  /** The pods decided so far. */
  result(options?: ResultOptions): Result;
  /** The result as `schedlab run -o json` prints it, without the final newline. */
  json(options?: ResultOptions): string;
  /** One pod of the result, with its `nodes`. Undefined if the result has no such pod. */
  explain(namespace: string, name: string): PodResult | undefined;
  /** The KubeSchedulerConfiguration in force, as `schedlab config` prints it. Undefined if it was refused. */
  configuration(): Record<string, unknown> | undefined;
  /** In Prometheus' text format. Empty unless the run was started with `metrics`. */
  metrics(): string;
  /** Frees the run's memory, which garbage collection does not. */
  dispose(): void;
}

export interface Result {
  apiVersion: "schedlab/v1";
  kind: "Result";
  kubernetes: string;
  seed: number;
  /** Present when a Policy or the legacy switch is in force. */
  legacy?: true;
  diagnostics: Diagnostic[];
  pods: PodResult[];
  /** How many objects of each kind were passed over because they do not affect scheduling. */
  skipped: Record<string, number>;
}

export type Severity = "error" | "warning" | "note";

export interface Diagnostic {
  severity: Severity;
  code: string;
  message: string;
  field?: string;
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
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
