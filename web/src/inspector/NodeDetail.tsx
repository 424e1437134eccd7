import type { ClusterView } from "schedlab";
import { nodeActions } from "../cluster/actions";
import { ownerOf } from "../cluster/model";
import { Meters, NodeBadges } from "../cluster/NodeCard";
import { PodChip } from "../cluster/PodChip";
import { Capped } from "../components/Capped";
import { Place } from "../components/Place";
import { Table } from "../components/Table";
import { countOf, formatAmount, shortName } from "../format";
import { keyOf } from "../state/selection";
import { Section } from "./parts";

export function NodeDetail({ name, cluster }: { name: string; cluster: ClusterView }) {
  const node = cluster.nodes.find((one) => one.name === name);
  if (!node) return <p class="empty">There is no node {name} at this step.</p>;
  return (
    <div class="detail">
      <div class="detail-head">
        <h2>{name}</h2>
        <NodeBadges node={node} />
        <span class="grow" />
        <Place at={node} />
      </div>
      <div class="toolbar">
        {nodeActions(node).map(({ label, run }, i) => (
          <button key={i} type="button" onClick={run}>
            {label}
          </button>
        ))}
        <span class="hint">Each adds a step to the Scenario.</span>
      </div>
      <Section title="Requested">
        <Meters cluster={cluster} node={node} all />
      </Section>
      {node.taints.length > 0 && (
        <Section title="Taints">
          <Tags tags={node.taints} />
        </Section>
      )}
      <Section title="Labels">
        <Tags tags={Object.entries(node.labels).map((label) => label.join("="))} />
      </Section>
      {node.pods.length > 0 && (
        <Section title="Pods" aside={countOf(node.pods.length, "pod")}>
          <Capped items={node.pods} cap={30} noun="pods">
            {(shown) => (
              <Table label="Pods on the node" columns={["Pod", "Owner", "cpu", "memory"]}>
                {shown.map((pod, i) => (
                  <tr key={i}>
                    <th scope="row">
                      <PodChip cluster={cluster} pod={pod} named />
                    </th>
                    <td>{shortName(keyOf(ownerOf(cluster, pod)))}</td>
                    <td>{formatAmount("cpu", pod.cpu)}</td>
                    <td>{formatAmount("memory", pod.memory)}</td>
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
