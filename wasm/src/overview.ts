// What the playground draws, browses and edits. All of it may change in any release.

import type {
  Diff,
  Located,
  NodeExplanation,
  PodExplanation,
  Result,
  TextEdit,
} from "./answers.generated.js";
import type { Run } from "./types.js";

export interface Overview {
  /** The result, with all pods that were refused or removed, but only the first of each other sort. */
  digest(): Result;
  /** These five are undefined if there is no such moment, attempt or pod. */
  cluster(moment: Moment): ClusterView | undefined;
  pods(moment: Moment, query: PodQuery): SomePods | undefined;
  devices(moment: Moment, node: string): { pools: PoolView[] } | undefined;
  attempt(attempt: number): AttemptAccount | undefined;
  pod(namespace: string, name: string): PodAccount | undefined;
  objects(file: string): InventoryObject[];
  /** The files that have a Node as an API server stores it. */
  dumps(): string[];
  /** From this finished run to another just as they are, so that a tie that fell otherwise counts too. */
  changes(after: Run): Pick<Diff, "changes" | "unchanged" | "renamed">;
  vocabulary(): Record<Topic, Vocabulary>;
  /** The document in force, unless none is written. */
  setting(setting: Setting): (Located & { members: Record<string, unknown> }) | undefined;
  /** What changes that document, and no other line. Undefined if a change cannot be made. */
  edits(setting: Setting, changes: Change[]): TextEdit[] | undefined;
}

export function overviewOf(
  answer: (question: string, given: object) => string | undefined,
  nativeOf: (run: Run) => object,
): Overview {
  function ask<T>(question: string, given: object = {}): T {
    const json = answer(question, given);
    return json && JSON.parse(json);
  }
  return {
    digest: () => ask("digest"),
    cluster: (moment) => ask("cluster", moment),
    pods: (moment, query) => ask("pods", { ...moment, ...query }),
    devices: (moment, node) => ask("devices", { ...moment, node }),
    attempt: (attempt) => ask("attempt", { attempt }),
    pod: (namespace, name) => ask("pod", { namespace, name }),
    objects: (file) => ask("objects", { file }),
    dumps: () => ask("dumps"),
    changes: (after) => ask("changes", { after: nativeOf(after) }),
    vocabulary: () => ask("vocabulary"),
    setting: (setting) => ask("setting", { setting }),
    edits: (setting, changes) =>
      ask("edits", {
        setting,
        changes: changes.map(({ verb, path, value, blockLevels = 0 }) => ({
          verb,
          path,
          json: JSON.stringify(value),
          blockLevels,
        })),
      }),
  };
}

/** Once the cluster had settled after a step, or as an attempt to schedule found it. */
export type Moment = { step: number } | { attempt: number };

export interface ClusterView {
  /**
   * cpu, memory, ephemeral-storage, pods, what else some pod asks for, and then "DRIVER devices". Those count the
   * devices that a node reaches. A partition that is crowded out counts as requested.
   */
  resources: string[];
  /** There are so few nodes that each lists its first pods. */
  detailed: boolean;
  nodes: NodeView[];
  /** How many pods have a node and are not terminating. */
  placed: number;
  pending: number;
  /** The Pending pods, the largest group first. */
  waiting: Waiting[];
}

/** The pods of one owner, or those of one namespace that have none, that wait with one message. */
export interface Waiting {
  /** Empty if they have not been tried yet. */
  message: string;
  /** The message without its part on claims and preemption. */
  gist: string;
  pods: SomePods;
}

export interface NodeView extends Located {
  name: string;
  pool?: string;
  /** The input does not have it. */
  added?: true;
  /** Karpenter has added it, so its size is a guess. */
  estimated?: true;
  labels: Record<string, string>;
  /** Each is "key=value:Effect". */
  taints: string[];
  cordoned?: true;
  unreachable?: true;
  /** In the order of `resources`: thousandths of cpu, and otherwise whole units. */
  allocatable: number[];
  requested: number[];
  pods: SomePods;
}

export interface SomePods {
  total: number;
  first: PodView[];
}

export interface PodView {
  namespace: string;
  name: string;
  /** Its topmost owner, such as "deployment/web", or else itself: "pod/web". */
  owner: string;
  node?: string;
  cpu: number;
  memory: number;
  terminating?: true;
}

/** A pool of devices, as one node sees it. */
export interface PoolView {
  driver: string;
  name: string;
  slices: number;
  expectedSlices: number;
  /** Why, in Kubernetes' words. */
  invalid?: string;
  counterSets: { name: string; counters: Gauge[] }[];
  devices: DeviceView[];
}

/** Its amounts are quantities, such as "40Gi". */
export interface Gauge {
  name: string;
  used: string;
  total: string;
}

export interface DeviceView extends Located {
  name: string;
  /** It belongs to no one node. */
  networkAttached?: true;
  /** Several claims may have it at once, and use up its capacity. */
  shareable?: true;
  /** As CEL would have them written. */
  attributes: Record<string, string>;
  capacity: Gauge[];
  partitionOf: { counterSet: string; counters: Record<string, string> }[];
  /** Nobody has it, but other partitions leave too little of its counters. */
  crowdedOut?: true;
  /** With those of rules. Each is "key=value:Effect". */
  taints: string[];
  holders: Holder[];
}

export interface Holder {
  /** These are "namespace/name". */
  claim: string;
  pods: string[];
  adminAccess?: true;
  share: Record<string, string>;
}

/** An entry of a pod's `resourceClaims`. Its place is that of the template, or else of the claim. */
export interface ClaimView extends Located {
  name: string;
  resourceClaim?: string;
  template?: string;
  /** Absent if neither of those exists. */
  requests?: { name: string; wants: string }[];
}

/** What is absent matches all. */
export interface PodQuery {
  node?: string;
  /** "namespace/kind/name" */
  owner?: string;
  /** "namespace/name", whole or in part. */
  pod?: string;
  part?: string;
  /** A position in `ClusterView.waiting`. */
  waiting?: number;
  limit?: number;
}

/** Its place is the pod's. */
export interface Account extends Located {
  /** For each node and each of its reasons, where the rule behind that is written. */
  origins: Located[][];
}

export interface AttemptAccount extends Account {
  nodes: NodeExplanation[];
  /** The names of the nodes that the same rules block, the closest to fitting first. */
  groups?: string[][];
  /** The node that the pod was bound to. */
  chosen?: string;
}

export type PodAccount = Account & { explanation: PodExplanation; claims: ClaimView[] };

export interface InventoryObject extends Located {
  /** The current one, of a kind of Kubernetes that schedlab reads. */
  apiVersion?: string;
  kind: string;
  namespace?: string;
  name: string;
  /** It came from a cluster. */
  stored?: true;
}

/**
 * The keys of `names` are kinds, and the values of `drivers` are pools. A device's attribute or capacity goes by
 * "DOMAIN/NAME", and the values of an attribute are CEL's literals.
 */
export type Topic =
  | "nodeLabels"
  | "podLabels"
  | "taints"
  | "names"
  | "drivers"
  | "deviceAttributes"
  | "deviceCapacities"
  | "deviceTaints";

/** At most 500 values of each key. */
export type Vocabulary = { key: string; values: string[] }[];

export type Setting = "scenario" | "configuration";

export interface Change {
  /** The first two make the maps above the field. The third also removes those that it leaves empty. */
  verb: "set" | "append" | "remove";
  /** Such as "profiles[0].pluginConfig[name=NodeAffinity].args". */
  path: string;
  value?: unknown;
  /** How many levels of the value get lines of their own. If absent, none. */
  blockLevels?: number;
}
