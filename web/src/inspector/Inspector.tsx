import type { ClusterView, PodAccount } from "schedlab";
import { Scroller } from "../components/Scroller";
import { type Asked, useIsMoment } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { subject } from "../state/selection";
import { NodeDetail } from "./NodeDetail";
import { PodDetail } from "./PodDetail";
import { LoadDetail, WorkloadDetail } from "./WorkloadDetail";

interface Props {
  outcome: Outcome;
  cluster: ClusterView;
  account: Asked<PodAccount | undefined>;
}

/** All about the chosen pod, node or workload. */
export function Inspector({ outcome, cluster, account }: Props) {
  const { kind, id = "" } = subject.value ?? {};
  const Owner = id.split("/")[1] === "load" ? LoadDetail : WorkloadDetail;
  const isMoment = useIsMoment();
  return (
    <Scroller label="Details" class="inspector">
      {kind === undefined && isMoment && <p class="empty">Choose a pod or a node.</p>}
      {kind === undefined && !isMoment && (
        <p class="empty">
          {cluster.placed > 0 && "Every pod of the input has its node already. "}Write a pod or a workload to
          see where it would go, or choose a node to drain or fail it.
        </p>
      )}
      {kind === "pod" && <PodDetail id={id} asked={account} outcome={outcome} />}
      {kind === "node" && <NodeDetail name={id} cluster={cluster} step={outcome.step} />}
      {kind === "workload" && <Owner key={id} id={id} outcome={outcome} />}
    </Scroller>
  );
}
