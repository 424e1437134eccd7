// Small readings of a ClusterView that several components share.

import { effect } from "@preact/signals";
import type { NodeView, PodView, PoolResult } from "schedlab";
import { compareNames } from "../format";
import { draft } from "../state/project";

export const ZONE = "topology.kubernetes.io/zone";
/** As a key to group by, it also stands for the pools that were read off other labels. */
export const POOL = "schedlab/pool";
const COLOURS = 10;

export const labelOf = (node: NodeView, key: string) =>
  Object.hasOwn(node.labels, key) ? node.labels[key] : undefined;

export const ownerId = ({ namespace, owner }: PodView) => `${namespace}/${owner}`;

const colours = new Map<string, number>();

export const colourAt = (index: number) => `var(--series-${index % COLOURS})`;

/** Dealt out on first sight, so that a workload keeps its colour through edits and steps. */
export function colourOf(workload: string): string {
  if (!colours.has(workload)) colours.set(workload, colours.size);
  return colourAt(colours.get(workload) ?? 0);
}

effect(() => {
  draft.value;
  colours.clear();
});

export const has = ({ requested, allocatable }: NodeView, resource: number) =>
  Boolean(allocatable[resource] || requested[resource]);

/** The share that is requested of a resource, by its index. */
export const shareOf = ({ requested, allocatable }: NodeView, resource: number) =>
  requested[resource] ? (requested[resource] ?? 0) / (allocatable[resource] ?? 0) : 0;

/** The keys worth grouping by: not those of which each node has its own value. */
export function groupingKeys(nodes: NodeView[]): string[] {
  const keys = new Set<string>();
  for (const node of nodes) for (const key in node.labels) keys.add(key);
  keys.delete("kubernetes.io/hostname");
  return [...keys].sort();
}

export interface Group {
  /** Absent for the nodes without the label. */
  value?: string;
  nodes: NodeView[];
}

/** A pool without nodes is a group too. */
export function groupBy(nodes: NodeView[], key: string, pools: PoolResult[] = []): Group[] {
  const groups = Map.groupBy(nodes, (node) => (key === POOL ? node.pool : labelOf(node, key)));
  for (const { name } of pools) if (key === POOL && !groups.has(name)) groups.set(name, []);
  return [...groups]
    .map(([value, nodes]) => ({ value, nodes }))
    .sort(
      (a, b) =>
        Number(a.value === undefined) - Number(b.value === undefined) ||
        compareNames(a.value ?? "", b.value ?? ""),
    );
}
