// Compares two runs as the Cluster view shows each. `schedlab diff` steers the second so that ties fall as in the
// first, which tells an effect from luck but gives a run that the page never showed.

import type { AnswerOptions, PodChange, Run } from "schedlab";

const ownerOf = ({ namespace, workload, before, after }: PodChange) =>
  `${namespace}/${workload ?? after?.name ?? before?.name}`;

export async function compare(before: Run, after: Run, options: AnswerOptions) {
  const steered = before.diff(after, options);
  // The first side of a diff is not steered.
  const sides = steered.before && { before: steered.before, after: after.diff(after, options).before };
  await before.finish();
  await after.finish();
  const { changes, unchanged, renamed } = before.overview.changes(after);

  const effects = Map.groupBy(steered.changes, ownerOf);
  const behaviours = new Map(
    [...effects].map(([owner, own]) => [
      owner,
      [...new Map(own.flatMap((one) => one.behaviours ?? []).map((one) => [one.name, one])).values()],
    ]),
  );
  const lacks = new Map(
    steered.changes
      .filter(({ change, reason }) => change === "NoLongerFits" && reason)
      .map((one) => [ownerOf(one), one.reason]),
  );
  return {
    ...sides,
    diagnostics: steered.diagnostics,
    changes: changes.map((change) => ({
      ...change,
      behaviours: behaviours.get(ownerOf(change)),
      reason: change.change === "NoLongerFits" ? lacks.get(ownerOf(change)) : undefined,
    })),
    unchanged,
    renamed,
    /** What differs when luck is the same on both sides. */
    effects: steered.changes.map(({ change }) => change),
  };
}

export type Comparison = Awaited<ReturnType<typeof compare>>;

/** Why a pod of this run is not on the node that it had in the other. */
export function whyMoved(run: Run, { change, namespace, before, after }: PodChange): string | undefined {
  if (change !== "Moved") return undefined;
  const nodes = run.explain(namespace, after?.name ?? "")?.nodes;
  if (!nodes) return "The input puts it there.";
  const [old, chosen] = [before, after].map((side) => nodes.find(({ name }) => name === side?.node));
  if (!old || !chosen) return `${before?.node} was not there.`;
  const [reason] = old.reasons;
  // Kubernetes has one message for all that can go wrong with devices.
  if (reason)
    return `${old.name}: ${(reason.plugin === "DynamicResources" && reason.detail) || reason.message}`;
  if (old.total === undefined || chosen.total === undefined) return `${old.name} was not examined.`;
  if (old.total === chosen.total) return `It was tied with ${old.name}, and the seed chose.`;
  const [plugin, lead] = Object.entries(chosen.scores)
    .map(([name, { weighted }]) => [name, weighted - (old.scores[name]?.weighted ?? 0)] as const)
    .reduce((most, one) => (one[1] > most[1] ? one : most));
  return `It scores ${chosen.total} to ${old.total} (${plugin} +${lead}).`;
}
