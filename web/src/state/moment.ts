// The moment of the lab that the user has opened, if any.

import { computed, type Signal, signal } from "@preact/signals";
import type { LabPlace } from "../engine/lab";
import type { Subject } from "../engine/subject";
import type { Outcome } from "./outcome";
import { choice } from "./project";

export interface OpenMoment extends LabPlace {
  /** What the user chose in it, which is no choice in the other views. */
  chosen: Signal<Subject | undefined>;
  /** Absent until it has been replayed. */
  outcome: Signal<Outcome | undefined>;
}

export const moment = choice<OpenMoment | undefined>(undefined);

export const momentOutcome = computed(() => moment.value?.outcome.value);

export function openMoment(place: LabPlace, subject?: Subject) {
  moment.value = { ...place, chosen: signal(subject), outcome: signal() };
}

export function closeMoment() {
  moment.value = undefined;
}
