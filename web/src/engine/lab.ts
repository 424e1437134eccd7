// The worker's requests of the lab. A worker plays one experiment at a time, or holds one moment of it.

import type { LabReport, PodStatus } from "schedlab";
import type { Input } from "./input";
import type { Shown } from "./running";
import { session, withRun } from "./session";
import { focusOf } from "./subject";

/** A second of one variant's run. */
export interface LabPlace {
  /** By name, which outlasts an edit that adds a policy. */
  variant: string;
  seed: number;
  time: number;
}

const REPORT_MILLISECONDS = 200;

const ENDED = new Set<PodStatus>(["Succeeded", "Failed", "Deleted", "Preempted", "Evicted"]);

let playing: AbortController | undefined;

export const lab = {
  /** Reports once the experiment has been read and, if it is to be played, until that is done or stopped. */
  async playLab(input: Input, play: boolean, onReport: (report: LabReport) => void): Promise<LabReport> {
    playing = new AbortController();
    const { signal } = playing;
    const experiment = await withRun(input, (run) => run.lab());
    let next = 0;
    function onProgress() {
      const start = performance.now();
      if (start < next) return;
      onReport(experiment.report());
      // A large report is made less often, so that most of the time goes to playing.
      next = start + Math.max(REPORT_MILLISECONDS, 10 * (performance.now() - start));
    }
    try {
      if (play) {
        onProgress();
        await experiment.finish({ signal, onProgress }).catch((error) => {
          if (error !== signal.reason) throw error;
        });
      }
      return experiment.report();
    } finally {
      experiment.dispose();
    }
  },

  stopLab: () => playing?.abort(),

  /** Makes it the run in view of this worker. Undefined if the input is refused, or has no such variant. */
  async openMoment(
    input: Input,
    { variant, seed, time }: LabPlace,
    wanted?: string,
  ): Promise<Shown | undefined> {
    const experiment = await withRun(input, (run) => run.lab());
    try {
      const index = experiment.report().variants.findIndex(({ name }) => name === variant);
      if (index < 0) return undefined;
      const run = experiment.at(index, seed, time);
      const result = run.overview.digest();
      const step = result.steps?.length ?? 0;
      const cluster = run.overview.cluster({ step });
      session.whole?.run.dispose();
      session.whole = session.soFar = { run, input, result, cluster };
      // The pods that have ended say nothing of this moment.
      const present = { ...result, pods: result.pods.filter((pod) => !ENDED.has(pod.status)) };
      return { result: present, cluster, focus: focusOf(run, present, { wanted }), step, steps: [] };
    } finally {
      experiment.dispose();
    }
  },
};
