// What is in view of the result: which panel, which moment, and which pod, node or workload.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Subject } from "../engine/subject";
import { type Outcome, outcome } from "./outcome";
import { generation, wantedPod } from "./project";

export const VIEWS = ["Cluster", "Timeline", "Profile", "Compare", "Capacity", "Resilience"] as const;
export const view = signal<(typeof VIEWS)[number]>("Cluster");

/** What the user chose last, and in which run. */
const chosen = signal<{ subject: Subject; during?: Outcome }>();
const wantedStep = signal<number>();

/** A run that was asked for with the chosen pod in mind knows whether that still exists. */
export const subject = computed<Subject | undefined>(() => {
  const shown = outcome.value;
  const { subject, during } = chosen.value ?? {};
  const isPast =
    subject?.kind === "pod" &&
    shown !== during &&
    (shown?.wanted === subject.id || wantedPod.value !== subject.id);
  return subject && !isPast ? subject : shown?.focus?.subject;
});

export function select(subject: Subject) {
  batch(() => {
    view.value = "Cluster";
    chosen.value = { subject, during: outcome.value };
    if (subject.kind === "pod") wantedPod.value = subject.id;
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
  generation.value;
  chosen.value = undefined;
  wantedStep.value = undefined;
  view.value = "Cluster";
});
