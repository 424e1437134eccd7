// The pod whose nodes are shown.

import { computed, effect, signal } from "@preact/signals";
import type { PodResult } from "schedlab";
import * as engine from "../engine/engine";
import { outcome, reportFault } from "./outcome";

export const podId = (pod: PodResult) => `${pod.namespace}/${pod.name}`;

const isRunning = ({ status, kubelet }: PodResult) => status === "Scheduled" && kubelet?.admitted !== false;

/** The result's pods, with those that are not running first, and victims next. */
export const pods = computed(() => {
  const rank = (pod: PodResult) => (isRunning(pod) ? 2 : pod.preemptedBy ? 1 : 0);
  return (outcome.value?.result.pods ?? []).toSorted((a, b) => rank(a) - rank(b));
});

/** Kept by name, so that it lasts through edits. Null if the user wants none. */
const wanted = signal<string | null>();

let lastShown: string | undefined;

/** Unless the user chose one, it is a pod in trouble. That pod stays in view when an edit mends it. */
export const chosenPod = computed(() => {
  if (wanted.value === null) return undefined;
  const named = (id?: string | null) => pods.value.find((pod) => podId(pod) === id);
  const first = pods.value[0];
  return named(wanted.value) ?? (first && isRunning(first) ? named(lastShown) : undefined) ?? first;
});

export function togglePod(pod: PodResult) {
  wanted.value = pod === chosenPod.value ? null : podId(pod);
}

/** The last explanation to arrive. It stays until the next one does, so that typing causes no flicker. */
export const explainedPod = signal<PodResult>();

export function explainChosenPod() {
  effect(() => {
    const pod = chosenPod.value;
    if (!pod) return;
    lastShown = podId(pod);
    engine.explain(pod.namespace, pod.name).then((explained) => {
      if (pod === chosenPod.peek()) explainedPod.value = explained ?? pod;
    }, reportFault);
  });
}
