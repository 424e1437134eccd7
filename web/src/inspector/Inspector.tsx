import type { ClusterView, PodAccount } from "schedlab";
import { Scroller } from "../components/Scroller";
import type { Asked } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { lastStep, step, subject } from "../state/selection";
import { NodeDetail } from "./NodeDetail";
import { EarlierPod, PodDetail } from "./PodDetail";
import { WorkloadDetail } from "./WorkloadDetail";

interface Props {
  outcome: Outcome;
  cluster: ClusterView;
  account: Asked<PodAccount | undefined>;
}

/** All about the chosen pod, node or workload. */
export function Inspector({ outcome, cluster, account }: Props) {
  const { kind, id = "" } = subject.value ?? {};
  const atEnd = step.value === lastStep.value;
  return (
    <Scroller label="Details" class="inspector">
      {kind === undefined && (
        <p class="empty">
          {cluster.placed > 0 && "Every pod of the input has its node already. "}Write a pod or a workload to
          see where it would go, or choose a node to drain or fail it.
        </p>
      )}
      {kind === "pod" && atEnd && <PodDetail id={id} asked={account} outcome={outcome} />}
      {kind === "pod" && !atEnd && <EarlierPod id={id} step={step.value} />}
      {kind === "node" && <NodeDetail name={id} cluster={cluster} step={step.value} />}
      {kind === "workload" && <WorkloadDetail key={id} id={id} outcome={outcome} />}
    </Scroller>
  );
}
