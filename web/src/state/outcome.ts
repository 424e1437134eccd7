// What the engine makes of the files.

import { batch, effect, signal, untracked } from "@preact/signals";
import { proxy } from "comlink";
import type { Diagnostic, Progress, Release } from "schedlab";
import { ask, onCrash } from "../engine/engine";
import type { Input } from "../engine/input";
import type { Shown } from "../engine/running";
import { messageOf } from "../format";
import { generation, input, wantedPod } from "./project";

/** Text is often broken between two keystrokes, so that is shown only after a pause in typing. */
const PAUSE_MILLISECONDS = 250;

export interface Outcome extends Shown {
  input: Input;
  broken: boolean;
  generation: number;
  /** The pod that was wanted when it was asked for. */
  wanted?: string;
}

/** The run in view. */
export const outcome = signal<Outcome>();
/** Of the last run, which is not the one in view if it is `stale`. */
export const findings = signal<{ diagnostics: Diagnostic[]; input: Input; stale: boolean }>();
/** Set while the findings are behind the files. There is no progress until they have been read. */
export const running = signal<{ progress?: Progress }>();
/** Why the engine gave no answer. Bad input is not such a reason: it gives diagnostics. */
export const fault = signal<string>();
/** The newest first. Empty until the first run. */
export const knownReleases = signal<Release[]>([]);

/** With `evenIfBroken`, what still runs of broken text takes the place of the last good result. */
export async function rerun(evenIfBroken = false) {
  const given = input.peek();
  const project = generation.peek();
  const isNewest = () => input.peek() === given;
  const shown = outcome.peek();
  const last = shown?.generation === project ? shown : undefined;
  const request = {
    keepIfBroken: !evenIfBroken && last?.broken === false,
    wanted: wantedPod.peek(),
    lastShown: last?.focus?.account && last.focus.subject.id,
  };
  const pause = new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
  running.value = {};
  const onProgress = (progress: Progress) => {
    if (isNewest() && running.peek()) running.value = { progress };
  };
  // A failure is a crash, which is dealt with below.
  const reply = await ask((api) => api.run(given, request, proxy(onProgress))).catch(() => undefined);
  if (!reply) return;
  if (!reply.shown) {
    await pause;
    if (!isNewest()) return;
  }
  batch(() => {
    fault.value = undefined;
    if (knownReleases.value.length === 0) knownReleases.value = reply.releases.toReversed();
    findings.value = { diagnostics: reply.diagnostics, input: given, stale: !reply.shown };
    if (reply.shown)
      outcome.value = {
        ...reply.shown,
        input: given,
        broken: reply.broken,
        generation: project,
        wanted: request.wanted,
      };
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

  effect(() => {
    input.value;
    untracked(() => void rerun());
  });
}
