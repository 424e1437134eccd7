// Generated: do not edit. Run `build/bin/schedlab_generate write .`

import type { AnswerOptions } from "./types.js";

export interface Blocker {
  /** An index into `rules`. */
  rule: number;
  detail: string;
  /** Where the detail differs in the group: whose it is. */
  node?: string;
  /** That node comes closer to passing than others. */
  closest?: true;
  /** The parts of `detail`, each with its own place. */
  points?: BlockerPoint[];
}

export interface BlockerPoint {
  /** An expression in it stands between backticks. */
  text: string;
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
}

export interface BlockingRule {
  title: string;
  plugin: string;
  /** Kubernetes' words. */
  message: string;
  note?: string;
  field?: string;
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
  /** How many it blocks. */
  nodes: number;
  /** How many of those nothing else blocks. */
  alone: number;
}

export interface Capacity {
  apiVersion: "schedlab/v1";
  kind: "Capacity";
  kubernetes: string;
  seed: number;
  diagnostics: Diagnostic[];
  /** Each as if it alone grew. */
  workloads: WorkloadRoom[];
  /** If several were named: `more` is of each, all at once. */
  together?: Room;
  nodesNeeded?: NodesNeeded;
}

export interface CapacityQuestion {
  /** Each as [NAMESPACE/]KIND/NAME, or a name alone. With a pool, =REPLICAS may follow. If there are none and there is no pool: every workload that can be scaled. */
  workloads?: readonly string[];
  /** A NodePool to add nodes to. */
  pool?: string;
  /** In place of that, a node to add copies of. */
  like?: string;
  /** Counting stops at this many more replicas. */
  max?: number;
}

export interface Casualty {
  namespace: string;
  name: string;
  workload?: string;
  node: string;
  fate: "Unschedulable" | "NoController" | "WaitsForNode" | "WaitsForDisk" | "WaitsForDevices" | "NotEvicted" | "NotReplaced" | "Unknown" | "Replaced";
  message?: string;
  /** Where `message` is about devices: the cause. */
  because?: string;
  preemptedBy?: string;
  /** For the fates that wait: whether deleting the Node helps. */
  recovers?: boolean;
}

export interface CheckCase {
  name: string;
  /** Known: it fails, but no worse than in the baseline. Unknown: see its message. */
  status: "Passed" | "Known" | "Unknown" | "Failed";
  message?: string;
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
  /** The first that gave this status, unless it passed. */
  seed?: number;
  failedSeeds?: number;
}

export interface CheckResult {
  apiVersion: "schedlab/v1";
  kind: "Check";
  kubernetes: string;
  /** eks, gke, aks or openshift. Absent for plain Kubernetes. */
  provider?: string;
  seed: number;
  /** How many were run, from `seed` on. */
  seeds: number;
  /** No case failed or is Unknown, unless that is allowed; no input was refused. */
  passed: boolean;
  diagnostics: Diagnostic[];
  cases: CheckCase[];
  /** Those in which nodes came or went, under the first seed. */
  pools?: PoolResult[];
}

export interface ClaimResult {
  /** As in the pod's spec. Empty for the claim behind its extended resources. */
  name: string;
  /** The name of the ResourceClaim. */
  resourceClaim: string;
  devices: DeviceResult[];
}

export interface ClusterState {
  step: number;
  time: number;
  nodes: NodeState[];
  pending: PendingPod[];
  workloads: WorkloadResult[];
}

export interface DeviceResult {
  /** With its subrequest, if it has one: gpu/best. */
  request: string;
  driver: string;
  pool: string;
  device: string;
  adminAccess?: true;
  /** Its share of a device that several may use. */
  consumedCapacity?: Record<string, string>;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  field?: string;
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
  /** Only for a fault inside an expression. */
  endLine?: number;
  /** The end is not part of the range. */
  endColumn?: number;
}

export interface Diff {
  apiVersion: "schedlab/v1";
  kind: "Diff";
  /** Of both sides. */
  diagnostics: Diagnostic[];
  /** Both are absent if either's configuration was refused. */
  before?: DiffSide;
  after?: DiffSide;
  unchanged: number;
  /** Pods and workloads taken for the same under a new name. */
  renamed: number;
  changes: PodChange[];
}

export interface DiffSide {
  kubernetes: string;
  featureGates?: Record<string, boolean>;
  seed: number;
  unplaced: number;
  preempted: number;
  cluster: Footprint;
  zones: Footprint[];
  pools?: PoolResult[];
}

export interface ExpressionInput {
  /** As the expression spells it. */
  name: string;
  value: string;
}

export interface ExpressionValue {
  plugin: string;
  /** Of the stand-in, such as score. */
  section: string;
  /** Of the rule, such as when. */
  key: string;
  expression: string;
  /** Or the error, after "error: ". */
  value: string;
  inputs: ExpressionInput[];
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
}

export interface FilterReason {
  plugin: string;
  /** Kubernetes' words. */
  message: string;
  /** schedlab's, with the figures. May be empty. */
  detail: string;
}

export interface Fix {
  /** To be made together. */
  changes: string[];
  kind: "Undo" | "Repair" | "AddRoom" | "Weaken";
  outcome: string;
  /** What it costs, or may break. */
  risk: string;
  /** Show these with it. */
  warnings: string[];
  /** namespace/name of the pod, or of the replica that takes its place. */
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
  /** It is made in a cluster and not in files: show `commands`, and not `diff`. */
  inCluster: boolean;
}

export interface Fixes {
  apiVersion: "schedlab/v1";
  kind: "Fixes";
  /** Those that leave no pod worse off first, and then by kind. */
  fixes: Fix[];
  runs: number;
  /** The search reached its limit of runs. */
  cutShort: boolean;
}

export interface Footprint {
  zone?: string;
  nodes: number;
  /** With a pod that is neither a DaemonSet's nor a mirror. */
  nodesInUse: number;
  pods: number;
  /** In thousandths for cpu, and otherwise in units. */
  resources: ResourceUse[];
}

export interface KubeletVerdict {
  admitted: boolean;
  /** Of a refusal, such as OutOfcpu. */
  reason?: string;
  message?: string;
  /** The pods that it evicted for this one. */
  victims?: string[];
  /** Those that it failed to kill. */
  failedKills?: string[];
}

export interface LabFigure {
  /** An index into `variants`. */
  variant: number;
  mean: number;
  /** The standard deviation across seeds. */
  spread: number;
  bySeed: Record<string, number>;
  /** Against the variant's `against`. Unknown with a single seed. */
  verdict: "Baseline" | "Same" | "WithinSpread" | "Better" | "Worse" | "Higher" | "Lower" | "Unknown";
  /** The mean and the spread, for a table. */
  text: string;
}

export interface LabOutcome {
  name: string;
  /** A resource, or a group of pods such as priority=100. */
  of?: string;
  title: string;
  /** A share is from 0 to 1. */
  unit: "count" | "seconds" | "share" | "hours" | "money";
  /** A short table leaves it out. */
  detail?: true;
  /** Of the variants that have it. */
  figures: LabFigure[];
}

export interface LabPod {
  /** namespace/name */
  pod: string;
  seed: number;
  arrival: number;
  waited: number;
  /** A moment at which it waited. Absent if the API server never took it. */
  at?: number;
  message?: string;
}

export interface LabProgress {
  /** Runs, of which there is one for each variant and seed. */
  finished: number;
  runs: number;
  /** Of all the work, from 0 to 1. */
  share: number;
}

export interface LabReport {
  apiVersion: "schedlab/v1";
  kind: "LabReport";
  kubernetes: string;
  seeds: number[];
  diagnostics: Diagnostic[];
  progress: LabProgress;
  /** Of the loads. All times are in seconds since they began. */
  length: number;
  /** KIND/NAME:FIELD */
  sweep?: string;
  /** Empty if the input was refused. */
  variants: LabVariant[];
  /** Over the runs that have finished. */
  outcomes: LabOutcome[];
}

export interface LabSeries {
  name: string;
  /** A resource, or a group of pods such as priority=100. */
  of?: string;
  title: string;
  /** A share is from 0 to 1. */
  unit: "count" | "seconds" | "share" | "hours" | "money";
  /** One for each stretch that has been played. */
  values: number[];
}

export interface LabTimeline {
  /** The seconds of one stretch. */
  step: number;
  /** When, in each stretch, the most pods waited. */
  peaks: number[];
  series: LabSeries[];
}

export interface LabVariant {
  name: string;
  policy: string;
  /** Of the sweep. */
  value?: string;
  /** The index of the variant that its verdicts compare it with. */
  against: number;
  /** That comparison in a sentence. */
  summary?: string;
  /** Of the first seed. */
  timeline: LabTimeline;
  /** Of the waits of all seeds, from 0 to 100. Empty if no pod ran. */
  percentiles: number[];
  slowest: LabPod[];
  /** The first few. */
  neverPlaced: LabPod[];
}

export interface Located {
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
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
  /** And those that cannot be judged, as the input lacks their claims. */
  unknown: number;
  casualties: Casualty[];
  /** Workloads of several replicas that had all of them there. */
  outages: string[];
  /** Those that an autoscaler grows. */
  pools?: PoolResult[];
}

export interface NamedBehaviour {
  name: string;
  description: string;
  /** Those that switch it, and that a side has set. */
  featureGates?: string[];
}

export interface NodeChoice {
  winner: string;
  runnerUp: string;
  winnerTotal: number;
  runnerUpTotal: number;
  feasible: number;
  notExamined: number;
  /** Weighted scores, the one most in the winner's favour first. */
  margins: ScoreMargin[];
}

export interface NodeExplanation {
  name: string;
  verdict: "Feasible" | "Filtered" | "NotExamined";
  reasons: FilterReason[];
  /** By plugin. Those that skipped are absent. */
  scores: Record<string, PluginScore>;
  /** Absent where scoring did not run. */
  total?: number;
  /** Of the stand-ins' rules. */
  expressions?: ExpressionValue[];
}

export interface NodeGroup {
  nodes: string[];
  blockers: Blocker[];
}

export interface NodeHold {
  reason: "ScaleDownDisabled" | "ClusterUnhealthy" | "NotAutoscaled" | "NodeGroupMinSizeReached" | "CurrentlyBeingDeleted" | "ScaleDownDisabledAnnotation" | "UnexpectedError" | "ScaleDownUnreadyDisabled" | "NotUnderutilized" | "BlockedByPod" | "NoPlaceToMovePods";
  podReason?: "ControllerNotFound" | "MinReplicasReached" | "NotReplicated" | "UnmovableKubeSystemPod" | "NotSafeToEvictAnnotation" | "LocalStorageRequested" | "NotEnoughPdb";
  pod?: string;
  message: string;
}

export interface NodeState {
  name: string;
  pool?: string;
  cordoned: boolean;
  unreachable: boolean;
  /** Each is key=value:Effect. */
  taints: string[];
  /** Each is namespace/name. */
  pods: string[];
  terminating: string[];
}

export interface NodeUsage {
  name: string;
  pool?: string;
  zone?: string;
  resources: ResourceBalance[];
  /** The resources of which less is free than its pool's typical pod requests. */
  ranOut: string[];
  /** For one hour. */
  cost?: number;
  /** The part of it that its fullest resource does not account for. */
  idleCost?: number;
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
  /** Of the nodes to add, for one hour. */
  cost?: number;
}

export interface NodesQuestion {
  /** Answer for this pool alone. */
  pool?: string;
}

export interface NodesReport {
  apiVersion: "schedlab/v1";
  kind: "Nodes";
  kubernetes: string;
  seed: number;
  diagnostics: Diagnostic[];
  /** For one hour, if every node has a price. */
  cost?: number;
  pools: PoolUsage[];
  /** Pool by pool. */
  nodes: NodeUsage[];
}

export interface Obstacle {
  plugin: string;
  message: string;
  /** What the nodes lack, where `message` does not say. */
  lack?: string;
  /** It would stand on an empty node too: nothing else counts on such a node. */
  bars: boolean;
  nodes: number;
  exampleNode: string;
  exampleDetail: string;
}

export interface Packing {
  nodes: number;
  /** Allocatable cores. */
  cpu: number;
  /** Allocatable bytes. */
  memory: number;
  /** Pods. */
  unplaced: number;
  /** For one hour, if every pool that has nodes has a price. */
  cost?: number;
  /** Their `added` and `removed` are against today. */
  pools: PoolResult[];
}

export interface PendingPod {
  pod: string;
  message?: string;
}

export interface PluginScore {
  raw: number;
  normalized: number;
  weighted: number;
}

export interface PodChange {
  change: "NoLongerFits" | "NewlyFits" | "StatusChanged" | "Moved" | "OtherDevices" | "Added" | "Removed";
  namespace: string;
  workload?: string;
  before?: Standing;
  after?: Standing;
  /** Why it left its old node, or gets no devices. Only the first few have one. */
  reason?: string;
  /** The differences between releases behind it. */
  behaviours?: NamedBehaviour[];
}

export interface PodExplanation {
  apiVersion: "schedlab/v1";
  kind: "Explanation";
  kubernetes: string;
  seed: number;
  diagnostics: Diagnostic[];
  /** One plain sentence. */
  summary: string;
  /** Kubernetes' own words. */
  message?: string;
  notes: string[];
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
  /** Of an Unschedulable pod. */
  cause?: "NoNodes" | "TooBig" | "Full" | "Fragmented" | "Rules" | "Refused";
  /** What lies behind that, step by step. */
  rootCauses?: RootCause[];
  /** It waits, is refused, or holds up a rollout or a drain. */
  needsFix?: true;
  rules: BlockingRule[];
  /** Nodes that the same rules block, the closest to fitting first. */
  groups: NodeGroup[];
  /** Over the nodes that lack nothing but room. */
  shortages: Shortage[];
  preemption?: PreemptionAccount;
  /** Whether each would grow for an Unschedulable pod. */
  pools?: PoolAccount[];
  /** Of a placed pod: its node against the next best. */
  choice?: NodeChoice;
  /** Of preEnqueue and queueSort. Its nodes have the others. */
  expressions?: ExpressionValue[];
  /** With its `nodes`. */
  pod: PodResult;
}

export interface PodMove {
  pod: string;
  node: string;
}

export interface PodResult {
  namespace: string;
  name: string;
  /** Its topmost owner, such as deployment/web. */
  workload?: string;
  status: "Scheduled" | "Unschedulable" | "Gated" | "Rejected" | "Ignored" | "Error" | "Preempted" | "Evicted" | "Deleted" | "Succeeded" | "Failed";
  node?: string;
  /** Word for word what Kubernetes writes. */
  message?: string;
  /** Each is namespace/name. */
  victims?: string[];
  /** Of a pod that is Preempted or Evicted. */
  preemptedBy?: string;
  /** The devices that it holds on its node. */
  claims?: ClaimResult[];
  /** Equally good nodes, among which the seed chose. */
  tie?: Tie;
  /** What its node said. A refusal does not change `status`. */
  kubelet?: KubeletVerdict;
  /** Why it has its node and yet cannot start. */
  attachError?: string;
  /** `attachError` is about a resource claim, and not a disk. */
  awaitsDevices?: true;
  /** It waits as the input says, for a cause that is not modelled. */
  reported?: true;
  /** What an autoscaler last said of it. */
  scaleUp?: string;
  /** Every node at the pod's last attempt, if the pod is explained. */
  nodes?: NodeExplanation[];
}

export interface PoolAccount {
  name: string;
  verdict: "WouldGrow" | "DoesNotFit" | "NotAutoscaled" | "BoundsUnknown" | "AtMaximum" | "LimitReached" | "NotReady" | "PodIgnored";
  /** In the autoscaler's words. */
  reasons: string[];
  /** schedlab's, with the figures. May be empty. */
  detail: string;
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
}

export interface PoolResult {
  name: string;
  /** In the end. */
  nodes: number;
  /** These two count those of autoscalers and of steps. */
  added: number;
  removed: number;
  /** These two are absent unless cluster-autoscaler manages it. */
  min?: number;
  max?: number;
  /** Of one node for one hour. Without it, the next two are absent. */
  price?: number;
  /** Of its nodes for one hour. */
  cost?: number;
  costChange?: number;
  /** Karpenter has added nodes, whose size and number are a guess. */
  estimated?: true;
}

export interface PoolUsage {
  /** Empty for the nodes that have no pool. */
  name: string;
  /** The label that its nodes were known by. */
  foundBy?: string;
  /** cluster-autoscaler or Karpenter. */
  managedBy?: string;
  min?: number;
  max?: number;
  /** NodePool, status or flag. */
  boundsFrom?: string;
  nodes: number;
  resources: ResourceBalance[];
  /** For one hour. */
  cost?: number;
  idleCost?: number;
}

export interface PreemptionAccount {
  summary: string;
  /** The pod's own. */
  priority: number;
  /** The chosen one, then the least harmful first. */
  candidates: PreemptionCandidate[];
  deadEnds: PreemptionDeadEnd[];
}

export interface PreemptionCandidate {
  node: string;
  victims: PreemptionVictim[];
  budgetViolations: number;
  chosen: boolean;
  /** What decided against it. */
  verdict?: string;
}

export interface PreemptionDeadEnd {
  reason: string;
  nodes: string[];
}

export interface PreemptionVictim {
  pod: string;
  priority: number;
}

export interface Questions {
  /** As `schedlab capacity`, of the cluster once this run has finished. */
  capacity(question?: CapacityQuestion, options?: AnswerOptions): Capacity;
  /** As `schedlab resilience`, of the cluster once this run has finished. */
  resilience(question?: ResilienceQuestion, options?: AnswerOptions): Resilience;
  /** As `schedlab scale-down`, of the cluster once this run has finished. */
  scaleDown(question?: ScaleDownQuestion, options?: AnswerOptions): ScaleDown;
  /** As `schedlab nodes`, of the cluster once this run has finished. */
  nodes(question?: NodesQuestion, options?: AnswerOptions): NodesReport;
  /** As `schedlab savings`, of this run's input. */
  savings(question?: SavingsQuestion, options?: AnswerOptions): Savings;
}

export interface Resilience {
  apiVersion: "schedlab/v1";
  kind: "Resilience";
  kubernetes: string;
  seed: number;
  diagnostics: Diagnostic[];
  by: string;
  wait: string;
  /** No loss is blamed for these. */
  alreadyUnplaced: number;
  losses: Loss[];
}

export interface ResilienceQuestion {
  /** `node` (the default), `zone`, or the key of any node label. */
  by?: string;
  /** How long after the loss the cluster is judged. If absent, 10m. */
  wait?: string;
}

export interface ResourceBalance {
  resource: string;
  /** In thousandths for cpu, and otherwise in whole units. */
  allocatable: number;
  requested: number;
  free: number;
  /** The part of `free` on nodes where another resource has run out. */
  stranded: number;
}

export interface ResourceUse {
  resource: string;
  requested: number;
  allocatable: number;
  busiestPercent: number;
}

export interface Result {
  apiVersion: "schedlab/v1";
  kind: "Result";
  kubernetes: string;
  /** Those that were set. */
  featureGates?: Record<string, boolean>;
  /** eks, gke, aks or openshift. Absent for plain Kubernetes. */
  provider?: string;
  seed: number;
  /** Present when a Policy or the legacy switch is in force. */
  legacy?: true;
  diagnostics: Diagnostic[];
  pods: PodResult[];
  /** These three are absent where the input has none. */
  pools?: PoolResult[];
  workloads?: WorkloadResult[];
  steps?: StepResult[];
  /** Only from `schedlab run --events`. */
  events?: RunEvent[];
  /** How many objects of each kind were passed over. */
  skipped: Record<string, number>;
}

export interface Room {
  /** With no pod preempted. */
  more: number;
  /** How many of those go to each node. */
  nodes: Record<string, number>;
  /** What stops one more. Absent if counting stopped first. */
  next?: Shortfall;
  byPreemption?: RoomByPreemption;
  /** Those that an autoscaler grows for the `more`. */
  pools?: PoolResult[];
}

export interface RoomByPreemption {
  more: number;
  victims: number;
}

export interface RootCause {
  text: string;
  /** As kubectl names it. */
  object: string;
  /** What its status says. */
  quote?: string;
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
}

export interface RunEvent {
  /** Seconds since the run began. */
  time: number;
  /** From 1, and 0 before the first. */
  step: number;
  /** Such as Scheduled or FailedScheduling. */
  reason: string;
  namespace: string;
  /** Such as pod/web-0. */
  object: string;
  message: string;
  /** Of an attempt to schedule: what `Run.explainAttempt` takes. */
  attempt?: number;
}

export interface Savings {
  apiVersion: "schedlab/v1";
  kind: "Savings";
  kubernetes: string;
  seed: number;
  diagnostics: Diagnostic[];
  /** What was asked for, in words. */
  changes: string[];
  /** Absent, as the next two are, if the input or the question was refused. */
  today?: Packing;
  /** With the pods placed again, once the pools have shrunk. */
  afresh?: Packing;
  /** The same with the changes, if any were asked for. */
  changed?: Packing;
}

export interface SavingsQuestion {
  /** `MostAllocated` or `LeastAllocated`. If absent, the configuration's own. */
  scoring?: string;
  /** Each as `POOL:cpu=16,memory=64Gi`, perhaps with `price=0.768`. */
  sizes?: readonly string[];
}

export interface ScaleDown {
  apiVersion: "schedlab/v1";
  kind: "ScaleDown";
  kubernetes: string;
  seed: number;
  diagnostics: Diagnostic[];
  /** How many nodes can go. */
  removable: number;
  /** For one hour, if each of those has a price. */
  saving?: number;
  /** The leading ones first, by what each of their changes frees. */
  fixes: ScaleDownFix[];
  /** Not every fix was tried. */
  cutShort: boolean;
  nodes: ScaleDownNode[];
}

export interface ScaleDownFix {
  /** To be made together. */
  changes: string[];
  warnings: string[];
  /** That can then go, and could not before. */
  nodes: string[];
  /** How many more can go in all. */
  freed: number;
  /** For one hour. */
  saving?: number;
  /** No other fix of the same kind frees more. */
  leading: boolean;
  /** For `applyEdits` or `toChanges`. */
  edits: TextEdit[];
  /** The same as a unified diff. */
  diff: string;
  /** Besides those: one more file, to be given last. */
  manifest: string;
  /** Besides those: kubectl, for objects that came from a cluster. */
  commands: string[];
}

export interface ScaleDownNode {
  name: string;
  pool?: string;
  unneeded: boolean;
  /** It is unneeded, and no minimum keeps it. */
  removable: boolean;
  /** cluster-autoscaler's, unless it is unneeded. */
  reason?: "ScaleDownDisabled" | "ClusterUnhealthy" | "NotAutoscaled" | "NodeGroupMinSizeReached" | "CurrentlyBeingDeleted" | "ScaleDownDisabledAnnotation" | "UnexpectedError" | "ScaleDownUnreadyDisabled" | "NotUnderutilized" | "BlockedByPod" | "NoPlaceToMovePods";
  /** For BlockedByPod. */
  podReason?: "ControllerNotFound" | "MinReplicasReached" | "NotReplicated" | "UnmovableKubeSystemPod" | "NotSafeToEvictAnnotation" | "LocalStorageRequested" | "NotEnoughPdb";
  /** That blocks it, or would have no place: namespace/name. */
  pod?: string;
  /** Why it is not removable. */
  message?: string;
  /** What would hold it next, but for a lack of room. */
  also?: NodeHold[];
  /** As the autoscaler computes it: 1 is all. */
  utilization?: number;
  /** That the utilization is of. */
  resource?: string;
  /** For one hour. */
  price?: number;
  /** A place for each pod of an unneeded node. The scheduler may choose another. */
  moves?: PodMove[];
  /** The position in `fixes` of the smallest that lets it go. */
  fix?: number;
}

export interface ScaleDownQuestion {
  /** Answer for this node alone. */
  node?: string;
  /** Do not look for fixes. */
  noFixes?: boolean;
}

export interface ScoreMargin {
  plugin: string;
  winner: number;
  runnerUp: number;
  detail?: string;
}

export interface Shortage {
  resource: string;
  /** Amounts are quantities, such as 1500m. */
  needed: string;
  largest: string;
  mostFree: string;
  totalFree: string;
}

export interface Shortfall {
  namespace: string;
  workload: string;
  pods: number;
  message: string;
  obstacles: Obstacle[];
}

export interface Standing {
  name?: string;
  status: PodResult["status"] | "Refused" | "NotCreated";
  node?: string;
  message?: string;
  /** Each as CLAIM/REQUEST: DRIVER/POOL/DEVICE. */
  devices?: string[];
}

export interface StepResult {
  /** The step's key, such as drain or expect. */
  action: string;
  description: string;
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
  /** Seconds since the run began, when the cluster had settled. */
  time: number;
  /** An expectation was not met, a request refused, or a drain blocked. */
  failed: boolean;
  message?: string;
  /** These two count all pods that are not terminating. */
  scheduled: number;
  pending: number;
}

export interface TextEdit {
  file: string;
  line: number;
  column: number;
  endLine: number;
  /** The end is not part of the range. */
  endColumn: number;
  /** What takes the place of that range of the file, as the run had it. */
  text: string;
}

export interface Tie {
  count: number;
  /** At most ten, unless the pod is explained. */
  nodes: string[];
}

export interface WorkloadResult {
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
  /** Absent where there is no place in the input to name. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1, in Unicode code points. */
  column?: number;
}

export interface WorkloadRoom {
  namespace: string;
  workload: string;
  replicas: number;
  room: Room;
}

/** How each member of each question is checked. */
export const PARAMETERS = {
  capacity: { workloads: "checkStrings", pool: "checkString", like: "checkString", max: "checkUint32" },
  resilience: { by: "checkString", wait: "checkString" },
  scaleDown: { node: "checkString", noFixes: "checkBoolean" },
  nodes: { pool: "checkString" },
  savings: { scoring: "checkString", sizes: "checkStrings" },
} as const;
