import type { PodAccount, PodExplanation, PodResult, PodStatus } from "schedlab";
import { Badge, type Tone } from "../components/Badge";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Ref } from "../components/Ref";
import { keyOf } from "../engine/subject";
import { countOf, shortName } from "../format";
import { ShortLinkButton } from "../share/ShareButton";
import { type Asked, useIsMoment } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { Claims } from "./Claims";
import { Expressions } from "./Expressions";
import { FilterGrid } from "./FilterGrid";
import { Fixes } from "./Fixes";
import { Pools } from "./Pools";
import { Preemption } from "./Preemption";
import { Message, Refs } from "./parts";
import { RootCauses } from "./RootCauses";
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
  Succeeded: "good",
  Failed: "error",
};

/** A pod as it stands after the chosen step. */
export function PodDetail({
  id,
  asked,
  outcome,
}: {
  id: string;
  asked: Asked<PodAccount | undefined>;
  outcome: Outcome;
}) {
  const isMoment = useIsMoment();
  const { value: account, pending } = asked;
  if (!account)
    return (
      <p class="empty">
        {pending ? "Replaying the attempt…" : `${shortName(id)} does not exist at this step.`}
      </p>
    );
  const why = account.explanation;
  const { pod, choice } = why;
  const nodes = pod.nodes ?? [];
  const message = why.message ?? pod.message;
  return (
    <div class="detail" aria-busy={pending}>
      <div class="detail-head">
        <h2>{shortName(keyOf(pod))}</h2>
        <Badge tone={TONES[pod.status]}>{pod.status}</Badge>
        {pod.kubelet?.admitted === false && <Badge tone="error">{pod.kubelet.reason}</Badge>}
        {pod.attachError && (
          <Badge tone="warning">Waiting for {pod.awaitsDevices ? "devices" : "a disk"}</Badge>
        )}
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
        {why.needsFix && !outcome.cut && !isMoment && <ShortLinkButton />}
      </div>
      <p class="answer">
        <Prose text={why.summary} />
      </p>
      {why.rootCauses && <RootCauses causes={why.rootCauses} />}
      {message && <Message text={message} />}
      {pod.kubelet?.message && pod.kubelet.message !== message && (
        <Message from="The kubelet" text={pod.kubelet.message} />
      )}
      {pod.scaleUp && <Message from="The autoscaler" text={pod.scaleUp} />}
      <Facts pod={pod} why={why} />
      {why.pools && <Pools pools={why.pools} />}
      <Claims account={account} />
      <ScoreBars nodes={nodes} chosen={pod.node} margins={choice?.margins} />
      <FilterGrid
        nodes={nodes}
        chosen={pod.node}
        account={account}
        ranking={why.groups.map((group) => group.nodes)}
      />
      <Expressions nodes={nodes} chosen={pod.node} ofPod={why.expressions} />
      {why.needsFix && !outcome.cut && !isMoment && (
        <Fixes key={keyOf(pod)} pod={keyOf(pod)} outcome={outcome} />
      )}
      {why.needsFix && outcome.cut && <p class="hint">Fixes are offered after the last step.</p>}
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
      {[...new Set([...why.notes, ...why.rules.flatMap(({ note }) => note ?? [])])].map((note) => (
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
