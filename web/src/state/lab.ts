// What the lab makes of the files. It plays them while its view is open, and otherwise only reads them.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { proxy } from "comlink";
import type { Diagnostic, LabReport } from "schedlab";
import { askLab } from "../engine/engine";
import type { Input } from "../engine/input";
import { messageOf } from "../format";
import type { Draft } from "./draft";
import { hasExperiment, hasLoad } from "./loads";
import { findings, PAUSE_MILLISECONDS } from "./outcome";
import { draft, input } from "./project";
import { view } from "./selection";

/** A finished report stays this long while the next is played, so that a quick one causes no flicker. */
const HOLD_MILLISECONDS = 1500;

export interface LabState {
  draft: Draft;
  status: "playing" | "finished" | "cancelled" | "refused" | "failed";
  /** Of the files as they are now, unless it `isOld`. */
  report?: LabReport;
  isOld: boolean;
  /** From 0 to 1. */
  share: number;
  fault?: string;
}

export const labState = signal<LabState>();
/** Absent while the lab has nothing to read. */
export const labFindings = signal<{ input: Input; diagnostics: Diagnostic[] }>();

/** Whether the input has a Load that the run in view does not play. */
export const hasUnplayedLoad = computed(() =>
  Boolean(findings.value?.diagnostics.some(({ code }) => code === "load-not-played")),
);

const isForLab = computed(() => {
  const { files } = input.value;
  return hasLoad(files) || hasExperiment(files) || hasUnplayedLoad.value;
});

interface Job {
  input: Input;
  play: boolean;
  stop: AbortController;
  /** Also while an older one is held in view. */
  newest?: LabReport;
}

let job: Job | undefined;

const update = (change: Partial<LabState>) => {
  labState.value = { ...(labState.peek() as LabState), ...change };
};

async function start(play: boolean) {
  job?.stop.abort();
  const own: Job = { input: input.peek(), play, stop: new AbortController() };
  job = own;
  const { signal } = own.stop;
  const isSameDraft = labState.peek()?.draft === draft.peek();
  const last = isSameDraft ? labState.peek()?.report : undefined;
  if (!isSameDraft) labFindings.value = undefined;
  labState.value = { draft: draft.peek(), status: "playing", report: last, isOld: true, share: 0 };

  const heldUntil = last ? performance.now() + HOLD_MILLISECONDS : 0;
  function take(report: LabReport, status: LabState["status"]) {
    if (signal.aborted) return;
    batch(() => {
      const { diagnostics } = report;
      const known = labFindings.peek();
      if (known?.input !== own.input || JSON.stringify(known.diagnostics) !== JSON.stringify(diagnostics))
        labFindings.value = { input: own.input, diagnostics };
      if (status === "refused") return update({ status });
      if (!play) return;
      own.newest = report;
      const isShown = status === "finished" || performance.now() >= heldUntil;
      update({ status, share: report.progress.share, ...(isShown && { report, isOld: false }) });
    });
  }

  // Reports travel on a port of their own, so one may arrive after the last.
  let isOver = false;
  const onReport = (report: LabReport) => {
    if (!isOver && report.variants.length > 0) take(report, "playing");
  };
  try {
    const report = await askLab(signal, (api) => {
      signal.addEventListener("abort", () => void api.stopLab());
      return api.playLab(own.input, play, proxy(onReport));
    });
    isOver = true;
    const isRefused = report.variants.length === 0;
    if (isRefused) await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    take(report, isRefused ? "refused" : "finished");
  } catch (error) {
    isOver = true;
    if (signal.aborted) return;
    labFindings.value = undefined;
    update({ status: "failed", fault: messageOf(error) });
  }
}

export const playAgain = () => void start(true);

/** What has been measured so far stays in view. */
export function cancelLab() {
  job?.stop.abort();
  batch(() => {
    if (labFindings.peek()?.input !== job?.input) labFindings.value = undefined;
    update({ status: "cancelled", report: job?.newest, isOld: false });
  });
}

export function followWithLab() {
  effect(() => {
    const play = view.value === "Lab";
    const isWanted = play || isForLab.value;
    const isNew = job?.input !== input.value;
    untracked(() => {
      if (isWanted) {
        if (isNew || (play && !job?.play)) void start(play);
        return;
      }
      job?.stop.abort();
      job = undefined;
      labFindings.value = undefined;
    });
  });
}
