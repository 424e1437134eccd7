import type { RunEvent, StepResult } from "schedlab";
import type { Tone } from "../components/Badge";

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

export function entriesOf(steps: StepResult[], events: RunEvent[]): Entry[] {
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
