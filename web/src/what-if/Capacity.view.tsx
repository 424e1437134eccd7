import { useMemo } from "preact/hooks";
import type { NodesNeeded, NodeView, PoolResult, Shortfall } from "schedlab";
import { describeChanges } from "../cluster/pools";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Prose } from "../components/Prose";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { setTo } from "../components/setTo";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import { workloadId } from "../engine/subject";
import { countOf, formatCost, formatNumber, shortName } from "../format";
import { Section } from "../inspector/parts";
import { askQuestion, useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { choice } from "../state/project";
import { Remarks } from "./Remarks";

/** With more workloads, one is measured at a time. */
const MAX_AT_ONCE = 20;
const MAX_NODES_OFFERED = 200;

const measured = choice("");
const wantedShape = choice("");
const growing = choice("");
/** As it is typed. */
const replicas = choice("10");

export default function Capacity({ outcome }: { outcome: Outcome }) {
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
  const wanted = measured.value;
  // A Job is measured only when it is named.
  const all = scalable.length <= MAX_AT_ONCE && scalable.some((id) => id.split("/")[1] !== "job");
  const one = scalable.includes(wanted) ? wanted : all ? "" : (scalable[0] ?? "");
  const answer = useLongAnswer(
    scalable.length > 0
      ? (api, report) => askQuestion(api, "capacity", outcome.soFar, { workloads: one ? [one] : [] }, report)
      : undefined,
    [one],
  );
  return (
    <>
      <div class="detail-head">
        <h2 class="question grow">How many more replicas fit?</h2>
        {scalable.length > 1 && (
          <select aria-label="Workload to measure" value={one} onChange={setTo(measured)}>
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
      <Remarks diagnostics={answer.value?.diagnostics} />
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
                {room.pools && <p class="hint">with {describeChanges(room.pools)}</p>}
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
      {obstacles.map(({ message, lack, nodes, exampleNode, exampleDetail }) => (
        <li key={lack ?? message}>
          <Prose text={lack ?? message} /> <Badge tone="neutral">{countOf(nodes, "node")}</Badge>
          {exampleDetail && (
            <p class="hint">
              {exampleNode}: <Prose text={exampleDetail} />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Workers before nodes that keep pods off, and the commonest size first. */
function mostUsualFirst(nodes: NodeView[]): NodeView[] {
  const rank = ({ taints, labels }: NodeView) =>
    Number(taints.some((taint) => !taint.endsWith(":PreferNoSchedule"))) +
    2 *
      Number(
        Object.keys(labels).some((key) => /^node-role\.kubernetes\.io\/(control-plane|master)$/.test(key)),
      );
  const alike = [...Map.groupBy(nodes, (node) => `${rank(node)} ${node.allocatable}`).values()];
  alike.sort((a, b) => rank(a[0] as NodeView) - rank(b[0] as NodeView) || b.length - a.length);
  // One of each size is on offer, however many there are of the first.
  return [...alike.flatMap((own) => own.slice(0, 1)), ...alike.flatMap((own) => own.slice(1))];
}

function shapesOf(all: PoolResult[], nodes: NodeView[]): string[] {
  const sorted = mostUsualFirst(nodes);
  const like = sorted.slice(0, MAX_NODES_OFFERED).map(({ name }) => `like ${name}`);
  // A pool of Karpenter's has no shape but that of its nodes in the input.
  const used = sorted.flatMap(({ pool, estimated }) => (pool && !estimated ? pool : []));
  const pools = [...used, ...all.flatMap(({ name, estimated }) => (estimated ? [] : name))];
  // The first is the default, which is not to be a pool of unusual nodes.
  const usual = used.length > 0 && !sorted[0]?.pool ? like.slice(0, 1) : [];
  return [...new Set([...usual, ...pools.map((name) => `pool ${name}`), ...like])];
}

function Nodes({ outcome, scalable }: Props) {
  const shapes = useMemo(() => shapesOf(outcome.result.pools ?? [], outcome.cluster?.nodes ?? []), [outcome]);
  const shape = shapes.includes(wantedShape.value) ? wantedShape.value : shapes[0];
  const isGrowing = scalable.includes(growing.value);
  const workloads = isGrowing ? [`${growing.value}=${replicas.value}`] : [];
  const [how = "", name] = shape?.split(" ") ?? [];
  const question = `${shape} ${workloads}`;
  const answer = useLongAnswer(
    shape && !(isGrowing && replicas.value === "")
      ? async (api, report) => ({
          question,
          found: await askQuestion(api, "capacity", outcome.soFar, { [how]: name, workloads }, report),
        })
      : undefined,
    [question],
  );
  // The answer to another question would be read as the answer to this one.
  const found = answer.value?.question === question ? answer.value.found : undefined;
  return (
    <>
      <h2 class="question">How many more nodes are needed?</h2>
      <div class="toolbar">
        <label class="field">
          Add nodes
          <select value={shape} onChange={setTo(wantedShape)}>
            {shapes.map((one) => (
              <option key={one} value={one}>
                {one.replace(/^pool/, "to the pool")}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          to place
          <select value={isGrowing ? growing.value : ""} onChange={setTo(growing)}>
            <option value="">the Pending pods</option>
            {scalable.map((id) => (
              <option key={id} value={id}>
                {shortName(id)}
              </option>
            ))}
          </select>
        </label>
        {isGrowing && (
          <label class="field">
            with replicas
            <input
              type="number"
              required
              min={0}
              max={500_000}
              value={replicas.value}
              onInput={setTo(replicas)}
            />
          </label>
        )}
      </div>
      <Working asked={{ ...answer, value: found }} doing="Adding nodes" />
      <Remarks diagnostics={found?.diagnostics} />
      {found?.nodesNeeded && <Needed {...found.nodesNeeded} />}
    </>
  );
}

function Needed({ nodes, waiting, daemonPods, victims, unhelped, cost }: NodesNeeded) {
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
      {nodes > 0 && cost !== undefined && <p>They cost {formatCost(cost)} an hour.</p>}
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
