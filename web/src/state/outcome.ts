// What the engine makes of the files.

import { batch, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Diagnostic, Progress } from "schedlab";
import { ask, onCrash } from "../engine/engine";
import type { Shown } from "../engine/running";
import type { Input } from "../engine/session";
import { messageOf } from "../format";
import { generation, input } from "./project";

const TYPING_PAUSE_MILLISECONDS = 150;

export interface Outcome extends Shown {
  input: Input;
  broken: boolean;
  generation: number;
}

/** The run in view. */
export const outcome = signal<Outcome>();
/** Of the last run, which is not the one in view if it is `stale`. */
export const findings = signal<{ diagnostics: Diagnostic[]; input: Input; stale: boolean }>();
/** Set while the findings are behind the files. There is no progress until they have been read. */
export const running = signal<{ progress?: Progress }>();
/** Why the engine gave no answer. Bad input is not such a reason: it gives diagnostics. */
export const fault = signal<string>();

/** With `evenIfBroken`, what still runs of broken text takes the place of the last good result. */
export async function rerun(evenIfBroken = false) {
  const given = input.peek();
  const project = generation.peek();
  const isNewest = () => input.peek() === given;
  const shown = outcome.peek();
  const keep = !evenIfBroken && shown?.generation === project && !shown.broken;
  running.value = {};
  const onProgress = (progress: Progress) => {
    if (isNewest() && running.peek()) running.value = { progress };
  };
  // A failure is a crash, which is dealt with below.
  const reply = await ask((api) => api.run(given, keep, proxy(onProgress))).catch(() => undefined);
  if (!reply) return;
  batch(() => {
    fault.value = undefined;
    findings.value = { diagnostics: reply.diagnostics, input: given, stale: !reply.shown };
    if (reply.shown)
      outcome.value = { ...reply.shown, input: given, broken: reply.broken, generation: project };
    if (isNewest()) running.value = undefined;
  });
}

export function rerunOnChange() {
  let crashedOn: Input | undefined;
  onCrash((error) => {
    // The same input gets one more try, so that one which always crashes does not do so for ever.
    if (crashedOn !== input.peek()) {
      crashedOn = input.peek();
      rerun();
      return;
    }
    batch(() => {
      fault.value = messageOf(error);
      outcome.value = undefined;
      findings.value = undefined;
      running.value = undefined;
    });
  });

  let lastProject: number | undefined;
  effect(() => {
    input.value;
    const typed = lastProject === generation.value;
    lastProject = generation.value;
    running.value = {};
    const timer = setTimeout(rerun, typed ? TYPING_PAUSE_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  });
}
