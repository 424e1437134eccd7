import { useState } from "preact/hooks";
import type { ClusterView, NodeView } from "schedlab";
import { nodeActions } from "../cluster/actions";
import { ownerId } from "../cluster/model";
import { Meters, NodeBadges } from "../cluster/NodeCard";
import { PodChip } from "../cluster/PodChip";
import { ActionButton } from "../components/ActionButton";
import { More } from "../components/Capped";
import { Place } from "../components/Place";
import { Table } from "../components/Table";
import { countOf, formatAmount, shortName } from "../format";
import { useAnswer, useIsMoment } from "../state/answers";
import { nodeToRemove, view } from "../state/selection";
import { Devices } from "./Devices";
import { Section } from "./parts";

export function NodeDetail({ name, cluster, step }: { name: string; cluster: ClusterView; step: number }) {
  const isMoment = useIsMoment();
  const node = cluster.nodes.find((one) => one.name === name);
  if (!node) return <p class="empty">There is no node {name} at this step.</p>;
  function askScaleDown() {
    nodeToRemove.value = name;
    view.value = "Scale-down";
  }
  return (
    <div class="detail">
      <div class="detail-head">
        <h2>{name}</h2>
        <NodeBadges node={node} />
        <span class="grow" />
        <Place at={node} />
      </div>
      {!isMoment && (
        <div class="toolbar">
          {nodeActions(node).map(({ label, run }, i) => (
            <ActionButton key={i} run={run}>
              {label}
            </ActionButton>
          ))}
          <span class="hint">Each adds a step to the Scenario.</span>
        </div>
      )}
      {node.pool && (
        <p>
          It is in the pool {node.pool}.{" "}
          {!isMoment && (
            <button type="button" class="link" onClick={askScaleDown}>
              Could an autoscaler remove it?
            </button>
          )}
        </p>
      )}
      <Section title="Requested">
        <Meters cluster={cluster} node={node} all />
      </Section>
      <Devices key={name} node={name} step={step} />
      {node.taints.length > 0 && (
        <Section title="Taints">
          <Tags tags={node.taints} />
        </Section>
      )}
      <Section title="Labels">
        <Tags tags={Object.entries(node.labels).map((label) => label.join("="))} />
      </Section>
      {node.pods.total > 0 && <Pods node={node} step={step} />}
    </div>
  );
}

function Pods({ node: { name, pods }, step }: { node: NodeView; step: number }) {
  const [limit, setLimit] = useState(30);
  const listed = useAnswer((api) => api.pods({ step }, { node: name, limit }), [step, name, limit]).value;
  return (
    <Section title="Pods" aside={countOf(pods.total, "pod")}>
      <Table label="Pods on the node" stacks columns={["Pod", "Owner", "cpu", "memory"]}>
        {listed?.first.map((pod, i) => (
          <tr key={i}>
            <th scope="row">
              <PodChip pod={pod} named />
            </th>
            <td>{shortName(ownerId(pod))}</td>
            <td>{formatAmount("cpu", pod.cpu)}</td>
            <td>{formatAmount("memory", pod.memory)}</td>
          </tr>
        ))}
      </Table>
      <More shown={limit} total={pods.total} noun="pods" onMore={() => setLimit(limit * 2)} />
    </Section>
  );
}

function Tags({ tags }: { tags: string[] }) {
  return (
    <ul class="tags">
      {tags.map((tag) => (
        <li key={tag}>
          <code>{tag}</code>
        </li>
      ))}
    </ul>
  );
}
