// The worker's requests that make the run in view, and ask quick questions of it.

import {
  type ClusterView,
  createWorkspace,
  type Diagnostic,
  type Moment,
  type Progress,
  type Result,
  type Run,
  type Workspace,
} from "schedlab";
import { type Input, session, startRun } from "./session";

/** Errors that mean that the text could not be read, as opposed to an object that Kubernetes refuses. */
const BROKEN_TEXT = new Set([
  "syntax",
  "not-an-object",
  "input-limit",
  "unknown-kind",
  "api-version",
  "unknown-field",
  "duplicate-key",
  "wrong-type",
  "bad-quantity",
]);

export interface Shown {
  result: Result;
  /** At the end. Absent if the scheduler's configuration was refused. */
  cluster?: ClusterView;
}

export interface Reply {
  diagnostics: Diagnostic[];
  broken: boolean;
  /** Absent if the run before stays in view. */
  shown?: Shown;
}

let newest: AbortController | undefined;
let plain: Promise<Workspace> | undefined;

function describe(run: Run): Shown {
  const result = run.result();
  return { result, cluster: run.clusterAt({ step: result.steps?.length ?? 0 }) };
}

export const running = {
  /** Undefined if a newer call overtook this one. */
  async run(
    input: Input,
    keepIfBroken: boolean,
    onProgress: (progress: Progress) => void,
  ): Promise<Reply | undefined> {
    newest?.abort();
    newest = new AbortController();
    const { signal } = newest;

    // Lets the calls that queued up behind a long parse overtake this one before it starts another.
    await session.workspace;
    await new Promise((resume) => setTimeout(resume));
    if (signal.aborted) return undefined;

    const run = await startRun(input);
    try {
      await run.finish({ signal, onProgress });
    } catch (error) {
      if (error !== signal.reason) throw error;
      run.dispose();
      return undefined;
    }
    const shown = describe(run);
    const { diagnostics } = shown.result;
    const broken =
      !shown.cluster ||
      diagnostics.some(({ severity, code }) => severity === "error" && BROKEN_TEXT.has(code));
    if (broken && keepIfBroken && session.run) {
      run.dispose();
      return { diagnostics, broken };
    }
    session.run?.dispose();
    session.run = run;
    session.input = input;
    return { diagnostics, broken, shown };
  },

  why: (pod: string) => session.run?.why(pod),
  events: () => session.run?.events(),
  explainAttempt: (attempt: number) => session.run?.explainAttempt(attempt),
  clusterAt: (moment: Moment) => session.run?.clusterAt(moment),

  /** The pod's last attempt up to the end of a step. */
  attemptBy(namespace: string, name: string, step: number) {
    const event = session.run
      ?.events()
      .findLast(
        (e) =>
          e.attempt !== undefined &&
          e.step <= step &&
          e.namespace === namespace &&
          e.object === `pod/${name}`,
      );
    return event?.attempt === undefined
      ? null
      : { event, nodes: session.run?.explainAttempt(event.attempt) ?? [] };
  },

  /** The configuration in force, and the one that this release has by default. */
  async configurations(kubernetes: string) {
    // A second workspace, since the first would forget the files that it has parsed.
    plain ??= createWorkspace();
    const empty = (await plain).start({ kubernetes });
    const defaults = empty.configuration();
    empty.dispose();
    return { effective: session.run?.configuration(), defaults };
  },

  releases: async () => (await session.workspace).releases(),
};
