// The worker's requests about events, of which a long run has too many to send to the page.

import type { RunEvent, StepResult } from "schedlab";
import type { Tone } from "../components/Badge";
import { perRun } from "./session";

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

/** When a node joins or leaves, and the position of that entry. */
export interface Turn {
  entry: number;
  time: number;
}

const toneOf = (reason: string): Tone =>
  /^(Scheduled|RegisteredNode)$/.test(reason)
    ? "good"
    : /Fail|Preempt|Evict|OutOf|Blocked|NotTrigger/.test(reason)
      ? "warning"
      : "neutral";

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
  /** The page that has this entry or, unless that is of this step, the step's first. */
  entries(wanted: number, step: number) {
    const all = allEntries() ?? [];
    const stepStarts: number[] = [];
    for (const [i, { event }] of all.entries()) if (!event) stepStarts.push(i);
    const at = all[wanted]?.step === step ? wanted : (stepStarts[step] ?? 0);
    const first = at - (at % PAGE);
    return { total: all.length, at, first, entries: all.slice(first, first + PAGE), stepStarts };
  },

  /** The nodes that join or leave, in that order, and the time at which the run ends. */
  lifetimes() {
    const all = allEntries() ?? [];
    const lives: { name: string; joined?: Turn; left?: Turn }[] = [];
    const joined = new Map<string, (typeof lives)[number]>();
    for (const [entry, { event, time }] of all.entries()) {
      if (event?.reason !== "RegisteredNode" && event?.reason !== "RemovingNode") continue;
      const name = event.object.slice("node/".length);
      const life = joined.get(name) ?? { name };
      if (!joined.delete(name)) lives.push(life);
      if (event.reason === "RegisteredNode") joined.set(name, life);
      life[event.reason === "RegisteredNode" ? "joined" : "left"] = { entry, time };
    }
    return { lives, end: all.reduce((end, { time, result }) => Math.max(end, result?.time ?? time), 0) };
  },
};
