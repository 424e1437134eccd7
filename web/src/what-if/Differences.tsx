import { useState } from "preact/hooks";
import type { DiffSide, PodChange, Standing } from "schedlab";
import { costOf, describeChanges } from "../cluster/pools";
import { Badge, type Tone } from "../components/Badge";
import { More } from "../components/Capped";
import { Prose } from "../components/Prose";
import { Table } from "../components/Table";
import type { Comparison } from "../engine/comparing";
import type { Input } from "../engine/input";
import { countOf, formatCost, formatNumber, formatSome, shortName } from "../format";
import { Section } from "../inspector/parts";
import { useLongAnswer } from "../state/answers";

type Kind = PodChange["change"];

const CHANGES: Record<Kind, [string, Tone]> = {
  NoLongerFits: ["No longer fits", "error"],
  NewlyFits: ["Newly fits", "good"],
  StatusChanged: ["Status changed", "warning"],
  Moved: ["Moved", "neutral"],
  OtherDevices: ["Other devices", "neutral"],
  Added: ["Added", "neutral"],
  Removed: ["Removed", "neutral"],
};

const tally = (kinds: Kind[]) =>
  [...Map.groupBy(kinds, (kind) => CHANGES[kind][0].toLowerCase())]
    .map(([what, some]) => `${formatNumber(some.length)} ${what}`)
    .join(", ");

interface Props {
  found: Comparison;
  /** The input of the second side. */
  second: Input;
  names: string[];
}

export function Differences({ found, second, names }: Props) {
  const { before, after, changes, unchanged, renamed } = found;
  const [limit, setLimit] = useState(30);
  const shown = changes.slice(0, limit);
  const why = useLongAnswer(
    shown.some(({ change }) => change === "Moved")
      ? async (api) => ({ of: found, reasons: await api.whyMoved(second, shown) })
      : undefined,
    [found, limit],
  ).value;
  if (!before || !after) return null;
  const [seen, effects] = [tally(changes.map(({ change }) => change)), tally(found.effects)];
  const [was, is] = [measures(before), measures(after)];
  return (
    <>
      <p class="answer">
        {seen
          ? `${seen}; ${formatNumber(unchanged)} unchanged.`
          : `No change for any of ${countOf(unchanged, "pod")}.`}
      </p>
      {seen !== effects && (
        <p>
          {effects ? "Luck has a part in that" : "That is luck"}. With ties falling the same way on both
          sides, as <code>schedlab diff</code> has them: {effects || "no change"}.
        </p>
      )}
      {renamed > 0 && <p class="hint">Taken for the same under a new name: {countOf(renamed, "object")}.</p>}
      {seen && (
        <Table label="Changes" stacks columns={["Pod", "Change", ...names, "Why"]}>
          {shown.map((change, i) => (
            <Change
              key={i}
              {...change}
              reason={change.reason ?? (why?.of === found ? why.reasons[i] : undefined)}
            />
          ))}
        </Table>
      )}
      <More shown={limit} total={changes.length} noun="changes" onMore={() => setLimit(limit * 2)} />
      <Section title="Footprint">
        <Table label="Both footprints" columns={["Measure", ...names]}>
          {[...new Set([...was.keys(), ...is.keys()])].map((measure) => (
            <tr key={measure} class={was.get(measure) === is.get(measure) ? "unchanged" : undefined}>
              <th scope="row">{measure}</th>
              <td>{was.get(measure)}</td>
              <td>{was.get(measure) === is.get(measure) ? "same" : <strong>{is.get(measure)}</strong>}</td>
            </tr>
          ))}
        </Table>
      </Section>
    </>
  );
}

function measures({ cluster, zones, unplaced, preempted, pools }: DiffSide) {
  const cost = costOf(pools);
  return new Map<string, string>([
    ["Nodes in use", `${formatNumber(cluster.nodesInUse)} of ${formatNumber(cluster.nodes)}`],
    ["Nodes that came and went", describeChanges(pools) || "none"],
    ...(cost === undefined ? [] : [["Cost of the pools an hour", formatCost(cost)] as const]),
    ["Pods placed", formatNumber(cluster.pods)],
    ["Pods without a place", formatNumber(unplaced)],
    ["Pods preempted", formatNumber(preempted)],
    ...cluster.resources.flatMap(
      ({ resource, requested, allocatable, busiestPercent }): [string, string][] => [
        [`${resource} requested`, `${Math.round((100 * requested) / (allocatable || 1))}%`],
        [`${resource} on the busiest node`, `${busiestPercent}%`],
      ],
    ),
    ...zones.map(({ zone, pods }): [string, string] => [`Pods in ${zone || "no zone"}`, formatNumber(pods)]),
  ]);
}

const placeOf = (standing?: Standing) =>
  standing?.node ? (
    <>
      <span class="name">{standing.node}</span>
      {standing.devices && <p class="hint">{formatSome(standing.devices)}</p>}
    </>
  ) : (
    (standing?.status ?? "–")
  );

function Change({ change, namespace, workload, before, after, reason, behaviours }: PodChange) {
  const [label, tone] = CHANGES[change];
  return (
    <tr>
      <th scope="row" class="name">
        {shortName(`${namespace}/${after?.name ?? before?.name ?? workload}`)}
      </th>
      <td>
        <Badge tone={tone}>{label}</Badge>
      </td>
      <td>{placeOf(before)}</td>
      <td>{placeOf(after)}</td>
      <td class="wordy">
        {behaviours?.map(({ name, featureGates, description }) => (
          <p key={name}>
            <strong>{name}</strong>
            {featureGates && ` (${featureGates.join(", ")})`}: <Prose text={description} />
          </p>
        ))}
        <p class="hint">
          {reason ? (
            <Prose text={reason} />
          ) : (
            (after?.message ?? (before?.message && `Before: ${before.message}`))
          )}
        </p>
      </td>
    </tr>
  );
}
