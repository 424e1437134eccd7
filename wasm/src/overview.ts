// What the playground draws and browses. These may change in any release.

import type { Located } from "./result.js";

/** Once the cluster had settled after a step, or as an attempt to schedule found it. */
export type Moment = { step: number } | { attempt: number };

export interface ClusterView {
  /** cpu, memory, ephemeral-storage, pods, and then what else some pod asks for. */
  resources: string[];
  nodes: NodeView[];
  pending: PodView[];
  owners: OwnerView[];
}

export interface NodeView extends Located {
  name: string;
  labels: Record<string, string>;
  /** Each is "key=value:Effect". */
  taints: string[];
  cordoned?: true;
  unreachable?: true;
  /** In the order of `resources`: thousandths of cpu, and otherwise whole units. */
  allocatable: number[];
  requested: number[];
  pods: PodView[];
}

export interface PodView {
  name: string;
  /** An index into `owners`. */
  owner: number;
  cpu: number;
  memory: number;
  terminating?: true;
}

/** A topmost owner, such as "deployment/web", or a pod that has none: "pod/web". */
export interface OwnerView extends Located {
  namespace: string;
  name: string;
}

export interface Inventory {
  objects: InventoryObject[];
  nodeLabels: Vocabulary;
  podLabels: Vocabulary;
  taints: Vocabulary;
  /** Where the scheduler configuration in force is written, unless it is the default or was refused. */
  configuration?: Located;
}

export interface InventoryObject extends Located {
  kind: string;
  namespace?: string;
  name: string;
}

/** At most 200 values of each key. */
export type Vocabulary = { key: string; values: string[] }[];
