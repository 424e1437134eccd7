import { useState } from "preact/hooks";
import { restart, scale } from "../cluster/actions";
import { PodChip } from "../cluster/PodChip";
import { Badge } from "../components/Badge";
import { More } from "../components/Capped";
import { Place } from "../components/Place";
import { Ref } from "../components/Ref";
import { Table } from "../components/Table";
import { workloadId } from "../engine/subject";
import { formatNumber, shortName } from "../format";
import { useAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { lastStep } from "../state/selection";
import { Section } from "./parts";

/** A workload as it stands at the end of the run, which is where its actions add their steps. */
export function WorkloadDetail({ id, outcome }: { id: string; outcome: Outcome }) {
  const [replicas, setReplicas] = useState<string>();
  const workload = outcome.result.workloads?.find((one) => workloadId(one) === id);
  if (!workload) return <p class="empty">{shortName(id)} is not in the input.</p>;

  const { namespace, kind, desired, ready, updated, state, message } = workload;
  const target = { namespace, name: id.slice(namespace.length + 1) };

  function submit(event: Event) {
    event.preventDefault();
    scale(target, Number(replicas ?? desired)).run();
    setReplicas(undefined);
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
                value={replicas ?? desired}
                onInput={(event) => setReplicas(event.currentTarget.value)}
              />
            </label>
            <button type="submit">Scale</button>
          </>
        )}
        {["Deployment", "StatefulSet", "DaemonSet"].includes(kind) && (
          <button type="button" onClick={restart(target).run}>
            Restart
          </button>
        )}
        <span class="hint">Each adds a step to the Scenario.</span>
      </form>
      <Spread id={id} />
    </div>
  );
}

function Spread({ id }: { id: string }) {
  const [limit, setLimit] = useState(20);
  const places = useAnswer((api) => api.spread({ step: lastStep.value }, id, limit), [limit]).value;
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
