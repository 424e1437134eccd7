import type { ClusterView } from "schedlab";
import { Scroller } from "../components/Scroller";
import type { Outcome } from "../state/outcome";
import { lastStep, step, subject } from "../state/selection";
import { NodeDetail } from "./NodeDetail";
import { EarlierPod, PodDetail } from "./PodDetail";
import { WorkloadDetail } from "./WorkloadDetail";

/** All about the chosen pod, node or workload. */
export function Inspector({ outcome, cluster }: { outcome: Outcome; cluster: ClusterView }) {
  const { kind, id = "" } = subject.value ?? {};
  const atEnd = step.value === lastStep.value;
  return (
    <Scroller label="Details" class="inspector">
      {kind === undefined && <p class="empty">Choose a pod, a node or a workload.</p>}
      {kind === "pod" && atEnd && <PodDetail id={id} outcome={outcome} />}
      {kind === "pod" && !atEnd && <EarlierPod id={id} cluster={cluster} step={step.value} />}
      {kind === "node" && <NodeDetail name={id} cluster={cluster} />}
      {kind === "workload" && <WorkloadDetail key={id} id={id} outcome={outcome} />}
    </Scroller>
  );
}
