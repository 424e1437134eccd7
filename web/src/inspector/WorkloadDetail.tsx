import { useRef, useState } from "preact/hooks";
import { restart, scale } from "../cluster/actions";
import { PodChip } from "../cluster/PodChip";
import { ActionButton } from "../components/ActionButton";
import { Badge } from "../components/Badge";
import { More } from "../components/Capped";
import { Place } from "../components/Place";
import { Ref } from "../components/Ref";
import { Table } from "../components/Table";
import { workloadId } from "../engine/subject";
import { formatNumber, shortName } from "../format";
import { useAnswer, useIsMoment } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { Section } from "./parts";

/** A workload as it stands after the chosen step. Its actions add their steps after the last. */
export function WorkloadDetail({ id, outcome }: { id: string; outcome: Outcome }) {
  // What was typed stays until the run has it, so that a second click cannot send the old number.
  const [typed, setTyped] = useState<{ over: number; replicas: string }>();
  const sent = useRef<{ during: Outcome; replicas: string }>(undefined);
  const isMoment = useIsMoment();
  const workload = outcome.result.workloads?.find((one) => workloadId(one) === id);
  if (!workload) return <p class="empty">{shortName(id)} is not a workload of the input at this step.</p>;

  const { namespace, kind, desired, ready, updated, state, message } = workload;
  const target = { namespace, name: id.slice(namespace.length + 1) };

  if (typed && typed.over !== desired) setTyped(undefined);
  const replicas = typed?.over === desired ? typed.replicas : String(desired);

  function submit(event: Event) {
    event.preventDefault();
    const isRepeated = sent.current?.during === outcome && sent.current.replicas === replicas;
    if (isRepeated || (Number(replicas) === desired && !outcome.cut)) return;
    sent.current = { during: outcome, replicas };
    scale(target, Number(replicas)).run();
  }

  return (
    <div class="detail">
      <div class="detail-head">
        <h2>{shortName(id)}</h2>
        <Badge tone={state === "Complete" ? "good" : "warning"}>{state}</Badge>
        <span class="grow" />
        <Place at={workload} />
      </div>
      <p class="answer">
        {formatNumber(ready)} of {formatNumber(desired)} ready
        {updated < ready && `, ${formatNumber(updated)} of the newest template`}.
      </p>
      {message && <p>{message}</p>}
      {!isMoment && (
        <form class="toolbar" onSubmit={submit}>
          {kind !== "DaemonSet" && (
            <>
              <label class="field">
                Replicas
                <input
                  type="number"
                  required
                  min={0}
                  max={500_000}
                  value={replicas}
                  onInput={(event) => setTyped({ over: desired, replicas: event.currentTarget.value })}
                />
              </label>
              <button type="submit">Scale</button>
            </>
          )}
          {["Deployment", "StatefulSet", "DaemonSet"].includes(kind) && (
            <ActionButton run={restart(target).run}>Restart</ActionButton>
          )}
          <span class="hint">Each adds a step to the Scenario.</span>
        </form>
      )}
      <Spread id={id} step={outcome.step} />
    </div>
  );
}

/** A Load has no replicas to keep, so there are only its pods to show. */
export function LoadDetail({ id, outcome }: { id: string; outcome: Outcome }) {
  return (
    <div class="detail">
      <div class="detail-head">
        <h2>{shortName(id)}</h2>
      </div>
      <Spread id={id} step={outcome.step} />
    </div>
  );
}

function Spread({ id, step }: { id: string; step: number }) {
  const [limit, setLimit] = useState(20);
  const places = useAnswer((api) => api.spread({ step }, id, limit), [limit]).value;
  if (!places?.total) return null;
  return (
    <Section title="Pods">
      <Table label="Pods by node" columns={["Node", "Count", "Pods"]}>
        {places.first.map(({ node, count, pods }) => (
          <tr key={node}>
            <th scope="row">{node ? <Ref kind="node" id={node} /> : "Pending"}</th>
            <td>{formatNumber(count)}</td>
            <td>
              <div class="chips">
                {pods.map((pod) => (
                  <PodChip key={pod.name} pod={pod} named />
                ))}
              </div>
            </td>
          </tr>
        ))}
      </Table>
      <More shown={limit} total={places.total} noun="nodes" onMore={() => setLimit(limit * 2)} />
    </Section>
  );
}
