import type { PodAccount, PodResult, Result, Run, WorkloadResult } from "schedlab";

/** A pod's id is "namespace/name", and a workload's "namespace/kind/name". */
export interface Subject {
  kind: "pod" | "node" | "workload";
  id: string;
}

export const keyOf = (object: { namespace: string; name: string }) => `${object.namespace}/${object.name}`;

export const workloadId = ({ namespace, kind, name }: WorkloadResult) =>
  `${namespace}/${kind.toLowerCase()}/${name}`;

export const isRunning = ({ status, kubelet }: PodResult) =>
  status === "Scheduled" && kubelet?.admitted !== false;
export const isWaiting = ({ status, attachError }: PodResult) =>
  attachError !== undefined || ["Unschedulable", "Gated", "Error", "Ignored"].includes(status);
export const isRefused = ({ status, kubelet }: PodResult) =>
  status === "Rejected" || kubelet?.admitted === false;
export const isShort = ({ state }: WorkloadResult) => state === "Short" || state === "Stalled";

export function accountOf(run: Run, pod: string) {
  const slash = pod.indexOf("/");
  return run.overview.pod(pod.slice(0, slash), pod.slice(slash + 1));
}

export interface Interest {
  /** The pod that the user chose. */
  wanted?: string;
  lastShown?: string;
}

export interface Focus {
  subject: Subject;
  /** Of a pod. */
  account?: PodAccount;
}

/** Unless the user chose otherwise, it is a pod in trouble. That pod stays in view when an edit mends it. */
export function focusOf(run: Run, { pods, workloads }: Result, interest: Interest): Focus | undefined {
  const on = (pod?: string | PodResult): Focus | undefined => {
    const id = typeof pod === "object" ? keyOf(pod) : pod;
    const account = id && accountOf(run, id);
    return account ? { subject: { kind: "pod", id }, account } : undefined;
  };
  // A workload can be in trouble for want of any pod to show.
  const short = workloads?.find(isShort);
  return (
    on(interest.wanted) ??
    on(pods.find(isWaiting) ?? pods.find(isRefused)) ??
    (short && { subject: { kind: "workload", id: workloadId(short) } }) ??
    on(interest.lastShown) ??
    on(pods.find((pod) => pod.victims ?? pod.kubelet?.victims) ?? pods.find(isRunning) ?? pods[0])
  );
}
