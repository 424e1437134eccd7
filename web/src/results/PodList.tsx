import { useState } from "preact/hooks";
import type { KubeletVerdict, PodResult } from "schedlab";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { countOf, formatNumber } from "../format";
import { chosenPod, podId, pods, togglePod } from "../state/selection";
import { NodeList } from "./NodeList";
import { STATUS_TONES } from "./status";

const CAP = 50;
const TIED_NODES_NAMED = 4;

export function PodList() {
  const [query, setQuery] = useState("");
  const wanted = query.trim().toLowerCase();
  const matching = pods.value.filter((pod) =>
    `${podId(pod)} ${pod.status} ${pod.node ?? ""}`.toLowerCase().includes(wanted),
  );
  return (
    <>
      {(pods.value.length > CAP || query !== "") && (
        <input
          type="search"
          aria-label="Filter pods"
          placeholder="Filter by pod, status or node"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      )}
      {query !== "" && matching.length === 0 && <p class="hint">No pod matches.</p>}
      <Capped items={matching} cap={CAP} noun="pods">
        {(shown) => (
          <ul class="pods" aria-label="Pods">
            {shown.map((pod, i) => (
              // Refused pods may share a name, or have none.
              <Pod
                key={pod.status === "Rejected" ? i : podId(pod)}
                pod={pod}
                chosen={pod === chosenPod.value}
              />
            ))}
          </ul>
        )}
      </Capped>
    </>
  );
}

function Pod({ pod, chosen }: { pod: PodResult; chosen: boolean }) {
  return (
    <li class={chosen ? "pod chosen" : "pod"} aria-label={podId(pod)}>
      <button type="button" class="pod-head" aria-expanded={chosen} onClick={() => togglePod(pod)}>
        <span class="name">
          <span class="namespace">{pod.namespace}/</span>
          {pod.name}
        </span>
        {pod.node && <span class="node">{pod.node}</span>}
        <Badge tone={STATUS_TONES[pod.status]}>{pod.status}</Badge>
        {pod.kubelet?.admitted === false && <Badge tone="error">{pod.kubelet.reason}</Badge>}
      </button>
      <div class="pod-facts">
        {pod.message && <p class="message">{pod.message}</p>}
        {pod.victims && <p>Preempted {pod.victims.join(", ")}</p>}
        {pod.preemptedBy && (
          <p>
            The {pod.status === "Evicted" ? "kubelet" : "scheduler"} removed it to make room for{" "}
            {pod.preemptedBy}
          </p>
        )}
        {pod.kubelet && <Kubelet {...pod.kubelet} />}
        {pod.tie && <Tie {...pod.tie} />}
      </div>
      {chosen && <NodeList pod={pod} />}
    </li>
  );
}

function Kubelet({ message, victims, failedKills }: KubeletVerdict) {
  return (
    <>
      {message && <p class="message">The kubelet refused it. {message}</p>}
      {victims && <p>The kubelet evicted {victims.join(", ")}</p>}
      {failedKills && <p>The kubelet failed to kill {failedKills.join(", ")}</p>}
    </>
  );
}

function Tie({ count, nodes }: { count: number; nodes: string[] }) {
  const named = nodes.slice(0, TIED_NODES_NAMED);
  return (
    <p>
      The seed broke a tie among {countOf(count, "node")}: {named.join(", ")}
      {count > named.length && ` and ${formatNumber(count - named.length)} more`}
    </p>
  );
}
