// The worker's requests about events, of which a long run has too many to send to the page.

import type { RunEvent, StepResult } from "schedlab";
import type { Tone } from "../components/Badge";
import { perRun, session } from "./session";

/** A step, or one of the events that follow from it. */
export interface Entry {
  /** From 1, and 0 for the input. */
  step: number;
  time: number;
  tone: Tone;
  title: string;
  text: string;
  message?: string;
  event?: RunEvent;
  result?: StepResult;
}

const toneOf = (reason: string): Tone =>
  reason === "Scheduled" ? "good" : /Fail|Preempt|Evict|OutOf|Blocked/.test(reason) ? "warning" : "neutral";

function entriesOf(steps: StepResult[], events: RunEvent[]): Entry[] {
  const byStep = Map.groupBy(events, (event) => event.step);
  return [undefined, ...steps].flatMap((result, step): Entry[] => [
    {
      step,
      result,
      time: steps[step - 2]?.time ?? (step === 1 ? (byStep.get(0)?.at(-1)?.time ?? 0) : 0),
      tone: result?.failed ? "error" : result?.action === "expect" ? "good" : "neutral",
      title: result ? `Step ${step}${result.failed ? " failed" : ""}` : "Start",
      text: result?.description ?? "the input",
      message: result?.message,
    },
    ...(byStep.get(step) ?? []).map((event) => ({
      step,
      event,
      time: event.time,
      tone: toneOf(event.reason),
      title: event.reason,
      text: event.object,
      message: event.message,
    })),
  ]);
}

const PAGE = 200;

const allEntries = perRun((run) => entriesOf(run.overview.digest().steps ?? [], run.events()));

export const timeline = {
  /** The page that has this entry, or else the last. */
  entries(wanted: number) {
    const all = allEntries() ?? [];
    const at = Math.min(wanted, all.length - 1);
    const first = at - (at % PAGE);
    const stepStarts: number[] = [];
    for (const [i, { event }] of all.entries()) if (!event) stepStarts.push(i);
    return { total: all.length, first, entries: all.slice(first, first + PAGE), stepStarts };
  },

  /** A pod after a step, and its last attempt until then. Null if it does not exist then. */
  podAfter(step: number, id: string) {
    const pod = session.run?.overview.pods({ step }, { pod: id })?.first.at(-1);
    if (!pod) return null;
    const event = allEntries()?.findLast(
      ({ event }) =>
        event?.attempt !== undefined &&
        event.step <= step &&
        event.namespace === pod.namespace &&
        event.object === `pod/${pod.name}`,
    )?.event;
    const account = event?.attempt === undefined ? undefined : session.run?.overview.attempt(event.attempt);
    return { pod, message: event?.message, account };
  },
};
