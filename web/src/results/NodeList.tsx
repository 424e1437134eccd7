import type { NodeExplanation, PodResult, Verdict } from "schedlab";
import { Badge, type Tone } from "../components/Badge";
import { Capped } from "../components/Capped";
import { formatNumber } from "../format";
import { explainedPod, podId } from "../state/selection";
import { Scores } from "./Scores";

const VERDICTS: Record<Verdict, { label: string; tone: Tone; rank: number }> = {
  Feasible: { label: "Feasible", tone: "good", rank: 0 },
  Filtered: { label: "Filtered", tone: "error", rank: 1 },
  NotExamined: { label: "Not examined", tone: "neutral", rank: 2 },
};

/** What each node said at the pod's last attempt, best first. */
export function NodeList({ pod }: { pod: PodResult }) {
  const explained = explainedPod.value;
  if (!explained || podId(explained) !== podId(pod)) return <p class="nodes hint">Replaying the attempt…</p>;
  if (!explained.nodes?.length) return <p class="nodes hint">No node was examined for this pod.</p>;

  const isPicked = (node: NodeExplanation) => node.name === explained.node;
  const nodes = explained.nodes.toSorted(
    (a, b) =>
      Number(isPicked(b)) - Number(isPicked(a)) ||
      VERDICTS[a.verdict].rank - VERDICTS[b.verdict].rank ||
      (b.total ?? 0) - (a.total ?? 0),
  );
  const best = nodes.reduce((most, { total = 0 }) => Math.max(most, total), 0);
  const tally = Object.entries(Object.groupBy(nodes, (node) => VERDICTS[node.verdict].label.toLowerCase()));
  return (
    <div class="nodes">
      <h3>
        Nodes{" "}
        <span>{tally.map(([label, some]) => `${formatNumber(some?.length ?? 0)} ${label}`).join(" · ")}</span>
      </h3>
      <Capped items={nodes} cap={20} noun="nodes">
        {(shown) => (
          <ul aria-label="Nodes">
            {shown.map((node) => (
              <Node key={node.name} node={node} picked={isPicked(node)} best={best} />
            ))}
          </ul>
        )}
      </Capped>
    </div>
  );
}

function Node({ node, picked, best }: { node: NodeExplanation; picked: boolean; best: number }) {
  const { label, tone } = VERDICTS[node.verdict];
  return (
    <li class="node-row" aria-label={node.name}>
      <div class="node-name">
        <span class="name">{node.name}</span>
        <Badge tone={tone}>{picked ? "✓ Chosen" : label}</Badge>
      </div>
      <div class="node-why">
        {node.reasons.map(({ plugin, message, detail }, i) => (
          <p key={i} class="reason">
            <strong>{message}</strong> <span class="plugin">{plugin}</span>
            {detail && <span class="detail">{detail}</span>}
          </p>
        ))}
        {node.total !== undefined && (
          <Scores scores={node.scores} total={node.total} best={best} open={picked} />
        )}
        {node.total === undefined && node.verdict === "Feasible" && (
          <p class="hint">Fits. Scoring did not run.</p>
        )}
        {node.verdict === "NotExamined" && (
          <p class="hint">The search stopped before it reached this node.</p>
        )}
      </div>
    </li>
  );
}
