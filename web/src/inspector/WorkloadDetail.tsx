import { useState } from "preact/hooks";
import type { ClusterView } from "schedlab";
import { restart, scale } from "../cluster/actions";
import { PodChip } from "../cluster/PodChip";

import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Place } from "../components/Place";
import { Ref } from "../components/Ref";
import { Table } from "../components/Table";
import { formatNumber, shortName } from "../format";
import type { Outcome } from "../state/outcome";
import { keyOf, workloadId } from "../state/selection";
import { Section } from "./parts";

/** A workload as it stands at the end of the run, which is where its actions add their steps. */
export function WorkloadDetail({ id, outcome }: { id: string; outcome: Outcome }) {
  const [replicas, setReplicas] = useState<string>();
  const workload = outcome.result.workloads?.find((one) => workloadId(one) === id);
  if (!workload) return <p class="empty">{shortName(id)} is not in the input.</p>;

  const { namespace, kind, desired, ready, updated, state, message } = workload;
  const target = { namespace, name: id.slice(namespace.length + 1) };
  const cluster = outcome.cluster as ClusterView;
  const owner = cluster.owners.findIndex((one) => keyOf(one) === id);
  const places = [{ name: undefined, pods: cluster.pending }, ...cluster.nodes]
    .map(({ name, pods }) => ({ name, pods: pods.filter((pod) => pod.owner === owner) }))
    .filter(({ pods }) => pods.length > 0);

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
      {places.length > 0 && (
        <Section title="Pods">
          <Capped items={places} cap={20} noun="nodes">
            {(shown) => (
              <Table label="Pods by node" columns={["Node", "Count", "Pods"]}>
                {shown.map(({ name, pods }) => (
                  <tr key={name ?? ""}>
                    <th scope="row">{name ? <Ref kind="node" id={name} /> : "Pending"}</th>
                    <td>{formatNumber(pods.length)}</td>
                    <td>
                      <div class="chips">
                        {pods.slice(0, 12).map((pod) => (
                          <PodChip key={pod.name} cluster={cluster} pod={pod} named />
                        ))}
                      </div>
                    </td>
                  </tr>
                ))}
              </Table>
            )}
          </Capped>
        </Section>
      )}
    </div>
  );
}
