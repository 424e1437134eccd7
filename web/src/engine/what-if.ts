// The worker's requests that take many runs. Each blocks its worker, so they have one of their own.

import type { AnswerOptions, PodChange, Questions, Run } from "schedlab";
import { compare, whyMoved } from "./comparing";
import type { Input } from "./input";
import { withRun } from "./session";

export type OnProgress = NonNullable<AnswerOptions["onProgress"]>;

const REPORT_MILLISECONDS = 100;

function answer<T>(
  input: Input,
  report: OnProgress,
  ask: (run: Run, options: AnswerOptions) => T | Promise<T>,
) {
  let next = 0;
  const onProgress: OnProgress = (done, total) => {
    if (performance.now() < next) return;
    next = performance.now() + REPORT_MILLISECONDS;
    report(done, total);
  };
  return withRun(input, (run) => ask(run, { onProgress }));
}

export const whatIf = {
  fixes: (input: Input, pod: string, report: OnProgress) =>
    answer(input, report, (run, options) => run.finish().then(() => run.fixes(pod, options))),

  /** `askQuestion` gives it its types, which Comlink would lose. */
  question: (name: keyof Questions, input: Input, question: object | undefined, report: OnProgress) =>
    answer<unknown>(input, report, (run, options) => run[name](question, options)),

  compare: (before: Input, after: Input, report: OnProgress) =>
    answer(before, report, (first) =>
      answer(after, report, (second, options) => compare(first, second, options)),
    ),

  /** Each costs a replay, so it is asked of the rows in view. */
  whyMoved: (after: Input, changes: PodChange[]) =>
    withRun(after, (run) => run.finish().then(() => changes.map((change) => whyMoved(run, change)))),
};
