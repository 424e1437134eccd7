// What is in view of the result: which panel, which moment, and which pod, node or workload.

import { batch, computed, effect, signal } from "@preact/signals";
import type { PodResult, WorkloadResult } from "schedlab";
import { outcome } from "./outcome";
import { generation, wantedPod } from "./project";

export const VIEWS = ["Cluster", "Timeline", "Profile", "Compare", "Capacity", "Resilience"] as const;
export const view = signal<(typeof VIEWS)[number]>("Cluster");

export const keyOf = (object: { namespace: string; name: string }) => `${object.namespace}/${object.name}`;

export const workloadId = ({ namespace, kind, name }: WorkloadResult) =>
  `${namespace}/${kind.toLowerCase()}/${name}`;

/** A pod's id is "namespace/name", and a workload's "namespace/kind/name". */
export interface Subject {
  kind: "pod" | "node" | "workload";
  id: string;
}

const other = signal<Subject>();
const wantedStep = signal<number>();

export const isRunning = ({ status, kubelet }: PodResult) =>
  status === "Scheduled" && kubelet?.admitted !== false;
export const isWaiting = ({ status }: PodResult) =>
  ["Unschedulable", "Gated", "Error", "Ignored"].includes(status);

/** The pods that the run decided or changed, by id. */
export const decided = computed(() => new Map(outcome.value?.result.pods.map((pod) => [keyOf(pod), pod])));

let lastShown: string | undefined;

/** Unless the user chose otherwise, it is a pod in trouble. That pod stays in view when an edit mends it. */
export const subject = computed<Subject | undefined>(() => {
  if (other.value) return other.value;
  const pods = outcome.value?.result.pods ?? [];
  const wanted = wantedPod.value;
  if (wanted !== undefined && exists(wanted)) return { kind: "pod", id: wanted };
  const troubled =
    pods.find(isWaiting) ?? pods.find((pod) => pod.status === "Rejected" || pod.kubelet?.admitted === false);
  // A workload can be in trouble for want of any pod to show.
  const short = outcome.value?.result.workloads?.find(
    ({ state }) => state === "Short" || state === "Stalled",
  );
  if (short && !troubled) return { kind: "workload", id: workloadId(short) };
  const first =
    troubled ??
    decided.value.get(lastShown ?? "") ??
    pods.find((pod) => pod.victims ?? pod.kubelet?.victims) ??
    pods.find(isRunning) ??
    pods[0];
  return first && { kind: "pod", id: keyOf(first) };
});

function exists(id: string) {
  const cluster = outcome.value?.cluster;
  const name = id.slice(id.indexOf("/") + 1);
  return decided.value.has(id) || cluster?.nodes.some((node) => node.pods.some((pod) => pod.name === name));
}

export function select(chosen: Subject) {
  batch(() => {
    view.value = "Cluster";
    other.value = chosen.kind === "pod" ? undefined : chosen;
    if (chosen.kind === "pod") wantedPod.value = chosen.id;
  });
}

export const isSelected = (kind: Subject["kind"], id: string) =>
  subject.value?.kind === kind && subject.value.id === id;

export const lastStep = computed(() => outcome.value?.result.steps?.length ?? 0);
/** The step after which the cluster is shown. 0 is the input. */
export const step = computed(() => Math.min(wantedStep.value ?? lastStep.value, lastStep.value));

/** The last step, or none, follows the end as steps are added. */
export function showStep(number?: number) {
  wantedStep.value = number === lastStep.value ? undefined : number;
}

effect(() => {
  if (subject.value?.kind === "pod" && outcome.peek()?.generation === generation.peek())
    lastShown = subject.value.id;
});

effect(() => {
  generation.value;
  lastShown = undefined;
  other.value = undefined;
  wantedStep.value = undefined;
  view.value = "Cluster";
});
