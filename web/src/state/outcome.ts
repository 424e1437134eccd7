// What the engine makes of the files.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { proxy } from "comlink";
import type { Progress, Release } from "schedlab";
import { ask, onCrash, stopReading } from "../engine/engine";
import { type EngineFile, hasSameContent, type Input } from "../engine/input";
import type { Reply, Shown } from "../engine/running";
import type { YamlProgress } from "../engine/session";
import { messageOf } from "../format";
import type { Draft } from "./draft";
import { choice, draft, input } from "./project";

/** Text is often broken between two keystrokes, so that is shown only after a pause in typing. */
export const PAUSE_MILLISECONDS = 250;

export interface Outcome extends Shown {
  input: Input;
  /** The same without the steps that come after the chosen one. Every view asks about this. */
  soFar: Input;
  broken: boolean;
  draft: Draft;
  /** The pod that was wanted when it was asked for. */
  wanted?: string;
}

/** The run in view. */
export const outcome = signal<Outcome>();
/** Of the last run, which is not the one in view if it is `stale`. */
export const findings = signal<Pick<Reply, "diagnostics" | "skipped" | "stale"> & { input: Input }>();
/** Set while the findings are behind the files. */
export const running = signal<{ progress?: Progress | YamlProgress }>();
/** Why the engine gave no answer. Bad input is not such a reason: it gives diagnostics. */
export const fault = signal<string>();
/** The newest first. Empty until the first run. */
export const knownReleases = signal<Release[]>([]);
/** The step after which every view shows the cluster. 0 is the input, and none is the last. */
export const wantedStep = choice<number | undefined>(undefined);

const question = computed(() => ({ given: input.value, step: wantedStep.value }));

/** The attached files that the worker has been given, and has not yet answered about. */
let beingRead: EngineFile[] = [];

const isAmong = (files: EngineFile[]) => (file: EngineFile) => files.some((one) => hasSameContent(file, one));

/** A large file takes long to read, so that is stopped if it has been removed. */
function noteReading({ files }: Input) {
  if (!beingRead.every(isAmong(files))) stopReading();
  const wasRead = isAmong(findings.peek()?.input.files ?? []);
  beingRead = files.filter((file) => file.content instanceof Blob && !wasRead(file));
}

/** With `evenIfBroken`, what still runs of broken text takes the place of the last good result. */
export async function rerun(evenIfBroken = false) {
  const asked = question.peek();
  const { given, step } = asked;
  const own = draft.peek();
  const isNewest = () => question.peek() === asked;
  const shown = outcome.peek();
  const last = shown?.draft === own ? shown : undefined;
  const request = {
    step,
    keepIfBroken: !evenIfBroken && last?.broken === false,
    wanted: own.pod.peek(),
    lastShown: last?.focus?.account && last.focus.subject.id,
  };
  const pause = new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
  running.value = {};
  noteReading(given);
  const onProgress = (progress: Progress | YamlProgress) => {
    if (isNewest() && running.peek()) running.value = { progress };
  };
  // A failure is a crash, which is dealt with below.
  const reply = await ask((api) => api.run(given, request, proxy(onProgress))).catch(() => undefined);
  if (!reply) return;
  if (isNewest()) beingRead = [];
  if (!reply.shown) {
    await pause;
    if (!isNewest()) return;
  }
  const { diagnostics, skipped, stale } = reply;
  batch(() => {
    fault.value = undefined;
    if (knownReleases.value.length === 0) knownReleases.value = reply.releases.toReversed();
    findings.value = { diagnostics, skipped, stale, input: given };
    if (reply.shown) {
      const ran = (stale && outcome.value?.input) || given;
      outcome.value = {
        ...reply.shown,
        input: ran,
        soFar: reply.shown.cut ?? ran,
        broken: reply.broken && !stale,
        draft: own,
        wanted: request.wanted,
      };
    }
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
    question.value;
    untracked(() => void rerun());
  });
}
