import { useState } from "preact/hooks";
import type { NodesNeeded, Shortfall } from "schedlab";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import { workloadId } from "../engine/subject";
import { countOf, formatNumber, shortName } from "../format";
import { Section } from "../inspector/parts";
import { useAnswer, useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { Refusals } from "./Refusals";

/** With more workloads, one is measured at a time. */
const MAX_AT_ONCE = 20;

export function Capacity({ outcome }: { outcome: Outcome }) {
  const scalable = (outcome.result.workloads ?? [])
    .filter(({ kind }) => kind !== "DaemonSet")
    .map(workloadId);
  return (
    <Scroller label="Room to grow" class="page">
      <div class="detail">
        <Replicas outcome={outcome} scalable={scalable} />
        <Nodes outcome={outcome} scalable={scalable} />
      </div>
    </Scroller>
  );
}

interface Props {
  outcome: Outcome;
  scalable: string[];
}

function Replicas({ outcome, scalable }: Props) {
  const [wanted, setWanted] = useState("");
  const all = scalable.length <= MAX_AT_ONCE;
  const one = scalable.includes(wanted) ? wanted : all ? "" : (scalable[0] ?? "");
  const answer = useLongAnswer(
    scalable.length > 0
      ? (api, report) => api.capacity(outcome.input, { workloads: one ? [one] : [] }, report)
      : undefined,
    [one],
  );
  return (
    <>
      <div class="detail-head">
        <h2 class="question grow">How many more replicas fit?</h2>
        {scalable.length > 1 && (
          <select
            aria-label="Workload to measure"
            value={one}
            onChange={(event) => setWanted(event.currentTarget.value)}
          >
            {all && <option value="">Each, as if it alone grew</option>}
            {scalable.map((id) => (
              <option key={id} value={id}>
                {shortName(id)}
              </option>
            ))}
          </select>
        )}
      </div>
      {scalable.length === 0 && (
        <p class="hint">The input has no Deployment, StatefulSet or other workload that can be scaled.</p>
      )}
      <Working asked={answer} doing="Adding replicas" />
      <Refusals diagnostics={answer.value?.diagnostics} outcome={outcome} />
      {answer.value && (
        <Table
          label="Room for replicas"
          stacks
          columns={["Workload", "Replicas", "More that fit", "What stops the next"]}
        >
          {answer.value.workloads.map(({ namespace, workload, replicas, room }) => (
            <tr key={namespace + workload}>
              <th scope="row" class="name">
                <Ref kind="workload" id={`${namespace}/${workload}`} />
              </th>
              <td>{formatNumber(replicas)}</td>
              <td>
                <strong>
                  {room.next ? "" : "at least "}
                  {formatNumber(room.more)}
                </strong>
                {room.byPreemption && (
                  <p class="hint">
                    or {formatNumber(room.byPreemption.more)}, by preempting{" "}
                    {countOf(room.byPreemption.victims, "pod")}
                  </p>
                )}
              </td>
              <td class="wordy">{room.next && <Obstacles shortfall={room.next} />}</td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}

function Obstacles({ shortfall: { obstacles, message } }: { shortfall: Shortfall }) {
  if (obstacles.length === 0) return <p>{message}</p>;
  return (
    <ul class="obstacles">
      {obstacles.map(({ message, nodes, exampleNode, exampleDetail }) => (
        <li key={message}>
          {message} <Badge tone="neutral">{countOf(nodes, "node")}</Badge>
          {exampleDetail && (
            <p class="hint">
              {exampleNode}: {exampleDetail}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

function Nodes({ outcome, scalable }: Props) {
  const [wanted, setWanted] = useState("");
  const [growing, setGrowing] = useState("");
  const [replicas, setReplicas] = useState(10);
  const words = useAnswer((api) => api.vocabulary()).value;
  const pools = words?.names.get("NodePool") ?? [];
  const nodes = (outcome.cluster?.nodes ?? []).slice(0, 200).map(({ name }) => name);
  const shapes = words
    ? [...pools.map((name) => `pool ${name}`), ...nodes.map((name) => `like ${name}`)]
    : [];
  const shape = shapes.includes(wanted) ? wanted : shapes[0];
  const grown = scalable.includes(growing) ? [`${growing}=${replicas}`] : [];
  const [how = "", name] = shape?.split(" ") ?? [];
  const answer = useLongAnswer(
    shape
      ? (api, report) => api.capacity(outcome.input, { [how]: name, workloads: grown }, report)
      : undefined,
    [shape, grown[0]],
  );
  return (
    <>
      <h2 class="question">How many more nodes are needed?</h2>
      <div class="toolbar">
        <label class="field">
          Add nodes
          <select value={shape} onChange={(event) => setWanted(event.currentTarget.value)}>
            {shapes.map((one) => (
              <option key={one} value={one}>
                {one.replace(/^pool/, "to the pool")}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          to place
          <select value={growing} onChange={(event) => setGrowing(event.currentTarget.value)}>
            <option value="">the Pending pods</option>
            {scalable.map((id) => (
              <option key={id} value={id}>
                {shortName(id)}
              </option>
            ))}
          </select>
        </label>
        {grown.length > 0 && (
          <label class="field">
            with replicas
            <input
              type="number"
              required
              min={0}
              max={500_000}
              defaultValue={replicas}
              onChange={({ currentTarget: field }) =>
                field.reportValidity() && setReplicas(field.valueAsNumber)
              }
            />
          </label>
        )}
      </div>
      <Working asked={answer} doing="Adding nodes" />
      <Refusals diagnostics={answer.value?.diagnostics} outcome={outcome} />
      {answer.value?.nodesNeeded && <Needed {...answer.value.nodesNeeded} />}
    </>
  );
}

function Needed({ nodes, waiting, daemonPods, victims, unhelped }: NodesNeeded) {
  const helped = waiting - unhelped.reduce((sum, { pods }) => sum + pods, 0);
  return (
    <>
      <p class="answer">
        {waiting === 0
          ? "None: every pod has a place."
          : nodes === 0
            ? "More such nodes would place no pod."
            : `Add ${countOf(nodes, "node")} to place ${formatNumber(helped)} of ${countOf(waiting, "waiting pod")}.`}
      </p>
      {daemonPods > 0 && (
        <p class="hint">They bring {countOf(daemonPods, "DaemonSet pod")}, which are counted.</p>
      )}
      {victims > 0 && <p class="hint">{countOf(victims, "pod")} would be preempted on the way.</p>}
      {unhelped.length > 0 && (
        <Section title="Not helped by such nodes">
          <Capped items={unhelped} cap={20} noun="workloads">
            {(shown) => (
              <Table label="Pods that still wait" stacks columns={["Workload", "Pods", "Why"]}>
                {shown.map((shortfall, i) => (
                  <tr key={i}>
                    <th scope="row" class="name">
                      {shortName(`${shortfall.namespace}/${shortfall.workload}`)}
                    </th>
                    <td>{formatNumber(shortfall.pods)}</td>
                    <td class="wordy">
                      <Obstacles shortfall={shortfall} />
                    </td>
                  </tr>
                ))}
              </Table>
            )}
          </Capped>
        </Section>
      )}
    </>
  );
}
