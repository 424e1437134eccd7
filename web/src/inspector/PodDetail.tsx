import type { ClusterView, PodExplanation, PodResult, PodStatus } from "schedlab";
import { findPod, ownerOf } from "../cluster/model";
import { Badge, type Tone } from "../components/Badge";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Ref } from "../components/Ref";
import { countOf, shortName } from "../format";
import { useAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { isWaiting, keyOf } from "../state/selection";
import { FilterGrid } from "./FilterGrid";
import { Fixes } from "./Fixes";
import { Preemption } from "./Preemption";
import { Message, Refs } from "./parts";
import { ScoreBars } from "./ScoreBars";

const TONES: Record<PodStatus, Tone> = {
  Scheduled: "good",
  Unschedulable: "warning",
  Gated: "warning",
  Ignored: "warning",
  Rejected: "error",
  Error: "error",
  Preempted: "neutral",
  Evicted: "neutral",
  Deleted: "neutral",
};

/** A pod as it stands at the end of the run. */
export function PodDetail({ id, outcome }: { id: string; outcome: Outcome }) {
  const { value: why, pending } = useAnswer(async (api) => await api.why(id), [id]);
  if (!why) return <p class="empty">Replaying the attempt…</p>;
  if (!why.pod)
    return <p class="empty">{why.diagnostics.findLast(({ severity }) => severity === "error")?.message}</p>;
  const { pod, choice } = why;
  const nodes = pod.nodes ?? [];
  const message = why.message ?? pod.message;
  const scores = <ScoreBars key="scores" nodes={nodes} chosen={pod.node} margins={choice?.margins} />;
  return (
    <div class="detail" aria-busy={pending}>
      <div class="detail-head">
        <h2>{shortName(keyOf(pod))}</h2>
        <Badge tone={TONES[pod.status]}>{pod.status}</Badge>
        {pod.kubelet?.admitted === false && <Badge tone="error">{pod.kubelet.reason}</Badge>}
        {pod.node && (
          <span class="hint">
            on <Ref kind="node" id={pod.node} />
          </span>
        )}
        {pod.workload && (
          <span class="hint">
            of <Ref kind="workload" id={`${pod.namespace}/${pod.workload}`} />
          </span>
        )}
        <span class="grow" />
        <Place at={why} />
      </div>
      <p class="answer">
        <Prose text={why.summary} />
      </p>
      {message && <Message text={message} />}
      {pod.kubelet?.message && pod.kubelet.message !== message && (
        <Message from="The kubelet" text={pod.kubelet.message} />
      )}
      <Facts pod={pod} why={why} />
      {scores}
      <FilterGrid nodes={nodes} chosen={pod.node} why={why} fallback={why} />
      {isWaiting(pod) && <Fixes key={keyOf(pod)} pod={keyOf(pod)} outcome={outcome} />}
      {why.preemption && <Preemption account={why.preemption} />}
    </div>
  );
}

function Facts({
  pod: { tie, victims, preemptedBy, kubelet },
  why,
}: {
  pod: PodResult;
  why: PodExplanation;
}) {
  return (
    <dl class="facts">
      {tie && (
        <div>
          <dt>Tie</dt>
          <dd>
            The seed chose among {countOf(tie.count, "node")}:{" "}
            <Refs kind="node" ids={tie.nodes} count={tie.count} />
          </dd>
        </div>
      )}
      {victims && (
        <div>
          <dt>Victims</dt>
          <dd>
            <Refs kind="pod" ids={victims} />
          </dd>
        </div>
      )}
      {preemptedBy && (
        <div>
          <dt>Made room for</dt>
          <dd>
            <Ref kind="pod" id={preemptedBy} />
          </dd>
        </div>
      )}
      {kubelet && (
        <div>
          <dt>Kubelet</dt>
          <dd>
            {kubelet.admitted ? "Admitted it" : `Refused it: ${kubelet.reason}`}
            {kubelet.victims && (
              <>
                , and evicted <Refs kind="pod" ids={kubelet.victims} />
              </>
            )}
            {kubelet.failedKills && (
              <>
                , and failed to kill <Refs kind="pod" ids={kubelet.failedKills} />
              </>
            )}
          </dd>
        </div>
      )}
      {why.notes.map((note) => (
        <div key={note}>
          <dt>Note</dt>
          <dd>
            <Prose text={note} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A pod as it stood after an earlier step, with its last attempt until then. */
export function EarlierPod({ id, cluster, step }: { id: string; cluster: ClusterView; step: number }) {
  const found = findPod(cluster, id);
  const owner = found && ownerOf(cluster, found.pod);
  const attempt = useAnswer(
    found && owner && ((api) => api.attemptBy(owner.namespace, found.pod.name, step)),
    [id, step],
  ).value;
  if (!found) return <p class="empty">{shortName(id)} does not exist at this step. Choose another pod.</p>;
  const { node, pod } = found;
  return (
    <div class="detail">
      <div class="detail-head">
        <h2>{shortName(id)}</h2>
        <Badge tone={pod.terminating ? "neutral" : node ? "good" : "warning"}>
          {pod.terminating ? "Terminating" : node ? "Scheduled" : "Pending"}
        </Badge>
        <span class="grow" />
        <Place at={owner} />
      </div>
      <p class="answer">
        {step === 0 ? "Before the first step" : `After step ${step}`} it{" "}
        {node ? `is on ${node.name}` : "has no node"}.
      </p>
      {attempt && (
        <>
          <Message text={attempt.event.message} />
          <ScoreBars nodes={attempt.nodes} chosen={node?.name} />
          <FilterGrid nodes={attempt.nodes} chosen={node?.name} fallback={owner} />
        </>
      )}
    </div>
  );
}
