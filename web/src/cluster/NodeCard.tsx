import { Ellipsis } from "lucide-preact";
import type { ClusterView, NodeView } from "schedlab";
import { Badge } from "../components/Badge";
import { Menu } from "../components/Menu";
import { Meter } from "../components/Meter";
import { Taint } from "../components/Taint";
import { keyOf } from "../engine/subject";
import { formatNumber } from "../format";
import { useIsMoment } from "../state/answers";
import { isSelected, select } from "../state/selection";
import { nodeActions } from "./actions";
import { PodChip } from "./PodChip";

/** A badge says the same. */
const STATE_TAINT = /^node\.kubernetes\.io\/(unschedulable|unreachable):/;

interface Props {
  cluster: ClusterView;
  node: NodeView;
  named: boolean;
  /** It is chosen, or has the chosen pod. */
  ringed: boolean;
}

export function NodeCard({ cluster, node, named, ringed }: Props) {
  const choose = () => select({ kind: "node", id: node.name });
  const isMoment = useIsMoment();
  const chosen = isSelected("node", node.name);
  const taints = node.taints.filter(
    (taint) => !(STATE_TAINT.test(taint) && (node.cordoned || node.unreachable)),
  );
  const unlisted = node.pods.total - node.pods.first.length;
  return (
    <li
      class={`card${chosen ? " chosen" : ""}${node.unreachable ? " down" : ""}${ringed ? " ringed" : ""}`}
      aria-label={node.name}
    >
      <div class="card-head">
        <button type="button" class="card-name" title={node.name} aria-pressed={chosen} onClick={choose}>
          {node.name}
        </button>
        <NodeBadges node={node} />
        {!isMoment && (
          <Menu name={`Actions on ${node.name}`} label={<Ellipsis />} items={nodeActions(node)} />
        )}
      </div>
      <Meters cluster={cluster} node={node} />
      {taints.map((taint) => (
        <Taint key={taint} taint={taint} />
      ))}
      <div class="chips">
        {node.pods.first.map((pod) => (
          <PodChip key={keyOf(pod)} pod={pod} named={named} />
        ))}
        {unlisted > 0 && (
          <button type="button" class="link" onClick={choose}>
            {formatNumber(unlisted)} more
          </button>
        )}
      </div>
    </li>
  );
}

export function NodeBadges({ node }: { node: NodeView }) {
  if (node.unreachable) return <Badge tone="error">Failed</Badge>;
  if (node.cordoned) return <Badge tone="warning">Cordoned</Badge>;
  return node.added ? <Badge tone="neutral">{node.estimated ? "New, an estimate" : "New"}</Badge> : null;
}

/** Unless `all` are asked for: cpu, memory, and whatever else is in use or running out. */
export function Meters({ cluster, node, all }: { cluster: ClusterView; node: NodeView; all?: boolean }) {
  const meters = cluster.resources
    .map((resource, i) => ({
      resource,
      requested: node.requested[i] ?? 0,
      allocatable: node.allocatable[i] ?? 0,
    }))
    .filter(({ resource, requested, allocatable }) => {
      if (resource === "cpu" || resource === "memory") return true;
      if (resource === "pods") return all || requested >= 0.8 * allocatable;
      return requested > 0 || (allocatable > 0 && (all || resource !== "ephemeral-storage"));
    });
  return (
    <div class="meters">
      {meters.map((meter) => (
        <Meter key={meter.resource} {...meter} />
      ))}
    </div>
  );
}
