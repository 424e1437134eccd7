// What is in view of the result: which panel, which moment, and which pod, node or workload.

import { batch, computed, effect } from "@preact/signals";
import type { SharedView } from "schedlab";
import { type Subject, workloadId } from "../engine/subject";
import type { Draft } from "./draft";
import { hasLoad } from "./loads";
import { moment, momentOutcome } from "./moment";
import { type Outcome, outcome, wantedStep } from "./outcome";
import { choice, choiceFrom, draft, pane } from "./project";
import { VIEWS } from "./views";

/** A Load's pods arrive in the lab, so that is where a draft with one opens. */
const firstView = ({ version }: Draft) => (hasLoad(version.peek().files) ? "Lab" : "Cluster");

export const view = choiceFrom<string>(firstView);

/** Whether the cluster in view is that of a moment of the lab. Nothing is done to that one. */
const isMomentInView = computed(() => view.value === "Lab" && moment.value !== undefined);

/** The run that the cluster's map and the inspector show. */
export const inView = computed(() => (isMomentInView.value ? momentOutcome.value : outcome.value));

/** What the user or a link chose last, and in which run. Each choice is a new object. */
export const chosen = choice<{ subject: Subject; during?: Outcome } | undefined>(undefined);

/** A run that was asked for with the chosen pod in mind knows whether that still exists. */
export const subject = computed<Subject | undefined>(() => {
  if (isMomentInView.value) return moment.value?.chosen.value ?? momentOutcome.value?.focus?.subject;
  const shown = outcome.value;
  const { subject, during } = chosen.value ?? {};
  const isPast =
    subject?.kind === "pod" &&
    shown !== during &&
    (shown?.wanted === subject.id || draft.value.pod.value !== subject.id);
  return subject && !isPast ? subject : shown?.focus?.subject;
});

function choose(subject: Subject) {
  chosen.value = { subject, during: outcome.peek() };
  if (subject.kind === "pod") draft.value.pod.value = subject.id;
}

export function select(subject: Subject) {
  if (isMomentInView.value && moment.value) {
    moment.value.chosen.value = subject;
    return;
  }
  batch(() => {
    view.value = "Cluster";
    choose(subject);
  });
}

/** The node that the view Scale-down is about. Empty for all. */
export const nodeToRemove = choice("");

export const isSelected = (kind: Subject["kind"], id: string) =>
  subject.value?.kind === kind && subject.value.id === id;

const lastStep = computed(() => outcome.value?.steps.length ?? 0);
/** The chosen step, which the outcome follows. */
export const step = computed(() => Math.min(wantedStep.value ?? lastStep.value, lastStep.value));

/** The last step, or none, follows the end as steps are added. */
export function showStep(number?: number) {
  wantedStep.value = number === lastStep.value ? undefined : number;
}

/** For a link. Absent if the page would open so anyway. */
export function sharedView(): SharedView | undefined {
  if (view.value === "Lab") return { name: "Lab" };
  const { cluster, result } = outcome.value ?? {};
  const position = (at = -1) => (at < 0 ? undefined : at);
  const isAbout = (name: string) =>
    view.value === "Scale-down" ? name === nodeToRemove.value : isSelected("node", name);
  const place = {
    step: step.value < lastStep.value ? step.value : undefined,
    node: position(cluster?.nodes.findIndex(({ name }) => isAbout(name))),
    workload: position(result?.workloads?.findIndex((one) => isSelected("workload", workloadId(one)))),
  };
  const isUsual =
    view.value === "Cluster" &&
    firstView(draft.value) === "Cluster" &&
    Object.values(place).every((one) => one === undefined);
  return isUsual ? undefined : { name: view.value, ...place };
}

/** A link's node or workload, until the run that it has a position in is there. */
const awaited = choice<SharedView | undefined>(undefined);

export function showShared(shared: SharedView | undefined, pod: string | undefined) {
  batch(() => {
    pane.value = "result";
    view.value =
      VIEWS.find((name) => name === shared?.name) ?? (pod === undefined ? firstView(draft.value) : "Cluster");
    moment.value = undefined;
    wantedStep.value = shared?.step;
    awaited.value = shared;
    if (pod !== undefined) choose({ kind: "pod", id: pod });
  });
}

effect(() => {
  const shown = outcome.value;
  const shared = awaited.value;
  if (!shared || shown?.draft !== draft.value || shown.step !== step.value) return;
  awaited.value = undefined;
  const node = shown.cluster?.nodes[shared.node ?? -1];
  const workload = shown.result.workloads?.[shared.workload ?? -1];
  if (node && shared.name === "Scale-down") nodeToRemove.value = node.name;
  if (node) choose({ kind: "node", id: node.name });
  else if (workload) choose({ kind: "workload", id: workloadId(workload) });
});
