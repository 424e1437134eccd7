import { signal } from "@preact/signals";
import { Pin } from "lucide-preact";
import type { Diff, DiffSide, PodChange, Standing } from "schedlab";
import { Badge, type Tone } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Prose } from "../components/Prose";
import { Scroller } from "../components/Scroller";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import type { Input } from "../engine/input";
import { countOf, formatNumber, shortName } from "../format";
import { Section } from "../inspector/parts";
import { useLongAnswer } from "../state/answers";
import { knownReleases, type Outcome } from "../state/outcome";
import { title } from "../state/project";
import { Refusals } from "./Refusals";

/** It outlasts the draft, so that two drafts can be compared. */
const pinned = signal<{ title: string; input: Input }>();
/** If set, the comparison is with these same files under that release. */
const release = signal("");

const CHANGES: Record<PodChange["change"], [string, Tone]> = {
  NoLongerFits: ["No longer fits", "error"],
  NewlyFits: ["Newly fits", "good"],
  StatusChanged: ["Status changed", "warning"],
  Moved: ["Moved", "neutral"],
  Added: ["Added", "neutral"],
  Removed: ["Removed", "neutral"],
};

export function Compare({ outcome }: { outcome: Outcome }) {
  const { input, result } = outcome;
  const other = release.value;
  const pin = pinned.value;
  const sides: [Input, Input] | undefined = other
    ? [input, { ...input, kubernetes: other }]
    : pin && [pin.input, input];
  const answer = useLongAnswer(sides && ((api, report) => api.diff(...sides, report)), [other, pin]);

  function pinThis() {
    pinned.value = { title: title.value, input };
    release.value = "";
  }

  return (
    <Scroller label="Comparison" class="page" busy={answer.pending}>
      <div class="detail">
        <div class="detail-head">
          <h2 class="question grow">What does a change do?</h2>
          <button type="button" class={sides ? "" : "primary"} onClick={pinThis}>
            <Pin /> Pin this run
          </button>
          <label class="field">
            Compare with
            <select
              value={other}
              onChange={(event) => {
                release.value = event.currentTarget.value;
              }}
            >
              <option value="">{pin ? `the pinned run (${pin.title})` : "a pinned run"}</option>
              {knownReleases.value.map(({ name }) => (
                <option key={name} value={name} disabled={name === result.kubernetes}>
                  Kubernetes {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        {!sides && (
          <ul class="how">
            <li class="frame">
              <h3>Before and after an edit</h3>
              <p>
                Pin this run, and then change anything. You see which pods move, stop fitting or start to.
              </p>
            </li>
            <li class="frame">
              <h3>Before and after an upgrade</h3>
              <p>
                Compare with another release. Each pod that differs comes with the behaviour that caused it.
              </p>
            </li>
          </ul>
        )}
        <Working asked={answer} doing="Running both" />
        <Refusals diagnostics={answer.value?.diagnostics} outcome={outcome} />
        {answer.value && (
          <Differences
            diff={answer.value}
            names={
              other
                ? [answer.value.before?.kubernetes ?? "", answer.value.after?.kubernetes ?? ""]
                : ["Pinned", "Now"]
            }
          />
        )}
      </div>
    </Scroller>
  );
}

function Differences({
  diff: { before, after, changes, unchanged },
  names,
}: {
  diff: Diff;
  names: string[];
}) {
  if (!before || !after) return null;
  const counts = [...Map.groupBy(changes, ({ change }) => CHANGES[change][0].toLowerCase())].map(
    ([what, some]) => `${formatNumber(some.length)} ${what}`,
  );
  const [was, is] = [measures(before), measures(after)];
  return (
    <>
      <p class="answer">
        {changes.length === 0
          ? `No change for any of ${countOf(unchanged, "pod")}.`
          : `${counts.join(", ")}; ${formatNumber(unchanged)} unchanged.`}
      </p>
      <p class="hint">
        Ties fall the same way in both runs wherever they can, so what differs is an effect of the change.
      </p>
      {changes.length > 0 && (
        <Capped items={changes} cap={30} noun="changes">
          {(shown) => (
            <Table label="Changes" stacks columns={["Pod", "Change", ...names, "Why"]}>
              {shown.map((change, i) => (
                <Change key={i} {...change} />
              ))}
            </Table>
          )}
        </Capped>
      )}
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

function measures({ cluster, zones, unplaced, preempted }: DiffSide) {
  return new Map<string, string>([
    ["Nodes in use", `${formatNumber(cluster.nodesInUse)} of ${formatNumber(cluster.nodes)}`],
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
  standing?.node ? <span class="name">{standing.node}</span> : (standing?.status ?? "–");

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
        {behaviours?.map(({ name, description }) => (
          <p key={name}>
            <strong>{name}</strong>: <Prose text={description} />
          </p>
        ))}
        <p class="hint">{reason ?? after?.message ?? (before?.message && `Before: ${before.message}`)}</p>
      </td>
    </tr>
  );
}
