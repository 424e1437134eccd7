// What is said of pools wherever nodes come and go.

import type { PoolResult } from "schedlab";
import { countOf, formatCost, formatCostChange, formatNumber, formatSome } from "../format";

const sum = (pools: PoolResult[], of: (pool: PoolResult) => number | undefined) =>
  pools.reduce((total, pool) => total + (of(pool) ?? 0), 0);

/** For one hour. Undefined if no pool has a price, or one has nodes and no price. */
export const costOf = (pools: PoolResult[] = []) =>
  pools.some(({ cost }) => cost !== undefined) && pools.every((one) => one.cost !== undefined || !one.nodes)
    ? sum(pools, ({ cost }) => cost)
    : undefined;

const changesOf = ({ added, removed }: PoolResult) =>
  [added > 0 && `+${formatNumber(added)}`, removed > 0 && `−${formatNumber(removed)}`].filter(Boolean);

/** "3 nodes added and 1 removed (general +3, spot −1): 1.010 more an hour". Empty if none came or went. */
export function describeChanges(all: PoolResult[] = []): string {
  const pools = all.filter(({ added, removed }) => added + removed > 0);
  if (pools.length === 0) return "";
  const added = sum(pools, (pool) => pool.added);
  const removed = sum(pools, (pool) => pool.removed);
  const cost = pools.every(({ price }) => price !== undefined) ? sum(pools, (pool) => pool.costChange) : 0;
  return [
    added > 0 ? `${countOf(added, "node")} added` : `${countOf(removed, "node")} removed`,
    added > 0 && removed > 0 ? ` and ${formatNumber(removed)} removed` : "",
    pools.some(({ estimated }) => estimated) ? ", by an estimate" : "",
    ` (${formatSome(pools.map((pool) => [pool.name, ...changesOf(pool)].join(" ")))})`,
    cost === 0 ? "" : `: ${formatCostChange(cost)}`,
  ].join("");
}

/** "min 1, max 5 · 2 added · 0.576 an hour", as far as that is known. */
export const describePool = ({ nodes, min, max, added, removed, cost, estimated }: PoolResult) =>
  [
    max !== undefined && `min ${min}, max ${max}`,
    added > 0 && `${formatNumber(added)} added${estimated ? ", by an estimate" : ""}`,
    removed > 0 && `${formatNumber(removed)} removed`,
    nodes > 0 && cost !== undefined && `${formatCost(cost)} an hour`,
  ]
    .filter(Boolean)
    .join(" · ");
