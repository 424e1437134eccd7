import type {
  CheckResult,
  ClusterState,
  Diagnostic,
  Diff,
  Fixes,
  NodeExplanation,
  PodExplanation,
  PodResult,
  Questions,
  Result,
  RunEvent,
} from "./answers.generated.js";
import type { Lab, LabQuestion } from "./lab.js";
import type { Overview } from "./overview.js";
import type { Share, SharedScenario, ShareOptions } from "./share.js";

export type Severity = Diagnostic["severity"];
export type PodStatus = PodResult["status"];
export type Verdict = NodeExplanation["verdict"];
export type Cause = NonNullable<PodExplanation["cause"]>;

/** What every answer about one run begins with. */
export interface Answer<Kind extends string>
  extends Pick<Result, "apiVersion" | "kubernetes" | "seed" | "diagnostics"> {
  kind: Kind;
}

/** Without a `pod`, an error among the diagnostics says why there is none. */
export type Explanation = PodExplanation | (Answer<"Explanation"> & { pod?: undefined });

export interface InputFile {
  name: string;
  /** YAML or JSON or, under a name that ends in .csv or .tsv, a trace. Bytes are read as the command reads a file. */
  text: string | Uint8Array;
}

export interface RunOptions {
  /** A release, such as "1.34". If absent, the Scenario's, or that of the nodes. */
  kubernetes?: string;
  /** A whole number from 0 to 2^32 - 1. If absent, the Scenario's or 1. */
  seed?: number;
  /** For objects that name none. If absent, "default". */
  namespace?: string;
  /** [NAMESPACE/]NAME of a ConfigMap that holds the scheduler's configuration. If absent, the Scenario's. */
  configMap?: string;
  /** `eks`, `gke`, `aks`, `openshift` or `none`. If absent, the Scenario's, or that of the nodes. */
  provider?: string;
  /** `client-side`, `server-side`, `helm3` or `helm4`. If absent, the Scenario's, or as the dump shows. */
  apply?: string;
  /** Asks what the scheduler says of the cluster as it stands, and not how things end. */
  schedulerOnly?: boolean;
  /** By Kubernetes' names. Each takes the place of the Scenario's setting for that gate. */
  featureGates?: Record<string, boolean>;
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

export interface FinishOptions<Step = Progress> {
  /** Stops the run between two slices. It can be taken up again. */
  signal?: AbortSignal;
  /** Called after each slice. */
  onProgress?: (progress: Step) => void;
}

export interface ResultOptions {
  /** Gives each pod its `nodes`. */
  explain?: boolean;
}

/** For an answer that takes many runs. It is worked out in one call, so ask for it in a worker. */
export interface AnswerOptions {
  /** Called often. A `total` of 0 is unknown. To cancel, throw: the call then throws the same. */
  onProgress?: (done: number, total: number) => void;
}

export interface CheckOptions extends AnswerOptions {
  /** How many runs to make: with the run's own seed, and with those that follow it. If absent, 1. */
  seeds?: number;
  /** Whether a case that is Unknown lets the check pass. */
  allowUnknown?: boolean;
  /** A run of the same workspace, of the files before the change. What is as bad there does not fail. */
  baseline?: Run;
}

export interface Release {
  /** Such as "1.34". */
  name: string;
  /** The patch release that it follows, such as "1.34.3". */
  patch: string;
  /** Whether a real scheduler has checked it. */
  checked: boolean;
  /** The feature gates that schedlab models, and that it lets one set either way. */
  gates: FeatureGate[];
}

export interface FeatureGate {
  name: string;
  stage: "Alpha" | "Beta" | "GA" | "Deprecated";
  default: boolean;
  /** What holds while it is on. */
  effect: string;
  /** The gates without which it may not be on. */
  needs: string[];
}

export interface ReadOptions {
  /** Hears that so many more bytes of YAML have been parsed. What it throws is thrown once all is read. */
  onYamlRead?: (bytes: number) => void;
}

/** The files, kept in parsed form from one run to the next. */
export interface Workspace {
  /** Those that a run may ask for, the oldest first. */
  releases(): Release[];
  /** Replaces the list of files. One with the same name and text as before is not parsed again. */
  setFiles(files: readonly InputFile[], options?: ReadOptions): void;
  /** Adds a file after the others, or replaces the one of that name. The others are not even copied. */
  putFile(file: InputFile, options?: ReadOptions): void;
  /** Begins a run of the files as they are now. Bad input is reported in its result. */
  start(options?: RunOptions): Run;

  /** As `schedlab share`, of a run's files and options. It runs them to the end, hidden and not. */
  share(run: Run, options: ShareOptions): Promise<Share>;
  /** Whether a file that was found in a folder is meant to hold Kubernetes objects, unlike a chart's values or a log. */
  mayHoldObjects(text: string | Uint8Array): boolean;
  /** Whether this is meant to be a link or a shared file. Its first 200 bytes are enough. */
  isShared(text: string | Uint8Array): boolean;
  /** What a link or a shared file holds. Rejects with a `LinkError` if it cannot be opened. */
  openShared(text: string | Uint8Array): Promise<SharedScenario>;
}

export interface Run extends Questions {
  /** Goes on for at most this many scheduling attempts. */
  advance(attempts: number): Progress;
  /** Goes on to the end of the last step, in short slices between which other tasks run. */
  finish(options?: FinishOptions): Promise<void>;
  /** The pods decided so far. */
  result(options?: ResultOptions): Result;
  /** The result as `schedlab run -o json` prints it, without the final newline. */
  json(options?: ResultOptions): string;
  /** One pod of the result, with its `nodes`. Undefined if the result has no such pod. */
  explain(namespace: string, name: string): PodResult | undefined;
  /** All that has happened so far, in order. */
  events(): RunEvent[];
  /** Every node at an event's attempt. Undefined if there was no such attempt. */
  explainAttempt(attempt: number): NodeExplanation[] | undefined;
  /** Step 0 is the input. Undefined if the cluster has not settled after that step yet. */
  stateAfter(step: number): ClusterState | undefined;
  /** It serves the playground, and may change in any release. */
  readonly overview: Overview;

  /** As `schedlab explain --no-fixes`. `pod` is NAME, NAMESPACE/NAME or [NAMESPACE/]KIND/NAME. */
  why(pod: string): Explanation;
  /** For a finished run: proved edits that place the pod. None if it is unknown or not waiting. */
  fixes(pod: string, options?: AnswerOptions): Fixes;
  /** As `schedlab diff`, from this run's files and options to those of another run of the same workspace. */
  diff(after: Run, options?: AnswerOptions): Diff;
  /** As `schedlab check`, of this run's files and options. */
  check(options?: CheckOptions): CheckResult;
  /** As `schedlab lab`, of this run's files and options. The run need not have been advanced. */
  lab(question?: LabQuestion): Lab;

  /** The KubeSchedulerConfiguration in force, as `schedlab config` prints it. Undefined if it was refused. */
  configuration(): Record<string, unknown> | undefined;
  /** In Prometheus' text format. Empty unless the run was started with `metrics`. */
  metrics(): string;
  /** Frees the run's memory, which garbage collection does not. */
  dispose(): void;
}
