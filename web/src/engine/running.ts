// The worker's requests that make the run in view, and ask quick questions of it.

import type {
  ClusterView,
  Diagnostic,
  Moment,
  PodQuery,
  Progress,
  Release,
  Result,
  Run,
  StepResult,
  Workspace,
} from "schedlab";
import { withoutStepsAfter } from "../edits/settings";
import { compareNames } from "../format";
import { type Input, isSameInput } from "./input";
import { fetchRest, newWorkspace } from "./module";
import { allReleases, type Finished, session, startRun, type YamlProgress } from "./session";
import { accountOf, type Focus, focusOf, type Interest } from "./subject";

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

/** A run as far as the chosen step. */
export interface Shown {
  /** With only the pods that stand out. */
  result: Result;
  /** Absent if the scheduler's configuration was refused. */
  cluster?: ClusterView;
  focus?: Focus;
  step: number;
  /** Also those after it. */
  steps: StepResult[];
  /** The input without those, if there are any. */
  cut?: Input;
}

export interface Reply {
  diagnostics: Diagnostic[];
  skipped: Result["skipped"];
  broken: boolean;
  /** The text is broken, so the run before stays in view. */
  stale: boolean;
  releases: Release[];
  /** Absent if nothing in view changes. */
  shown?: Shown;
}

const MAX_PODS_OF_PLACE = 12;

let newest: AbortController | undefined;
let plain: Promise<Workspace> | undefined;

const stepsOf = ({ result }: Finished) => result.steps ?? [];

const isBroken = ({ cluster, result }: Finished) =>
  !cluster || result.diagnostics.some(({ severity, code }) => severity === "error" && BROKEN_TEXT.has(code));

export const running = {
  /** Undefined if a newer call overtook this one. */
  async run(
    input: Input,
    { keepIfBroken, step, ...interest }: Interest & { keepIfBroken: boolean; step?: number },
    onProgress: (progress: Progress | YamlProgress) => void,
  ): Promise<Reply | undefined> {
    newest?.abort();
    newest = new AbortController();
    const { signal } = newest;

    // Lets the calls that queued up behind a long parse overtake this one before it starts another.
    const releases = await allReleases();
    await new Promise((resume) => setTimeout(resume));
    if (signal.aborted) return undefined;

    const used = [session.whole, session.soFar].flatMap((one) => one?.run ?? []);
    async function finish(input: Input): Promise<Finished> {
      const known = [session.whole, session.soFar].find((one) => one && isSameInput(one.input, input));
      if (known) return known;
      const run = await startRun(input, onProgress);
      used.push(run);
      await run.finish({ signal, onProgress: (progress) => progress.done || onProgress(progress) });
      const result = run.overview.digest();
      return { run, input, result, cluster: run.overview.cluster({ step: result.steps?.length ?? 0 }) };
    }

    try {
      const latest = await finish(input);
      const broken = isBroken(latest);
      const whole = (broken && keepIfBroken && session.whole) || latest;
      const steps = stepsOf(whole);
      const cut = step !== undefined && step < steps.length ? withoutStepsAfter(whole, step) : undefined;
      const soFar = cut ? await finish(cut) : whole;
      signal.throwIfAborted();

      const { diagnostics, skipped } = latest.result;
      const reply = { diagnostics, skipped, broken, stale: whole !== latest, releases };
      if (reply.stale && soFar === session.soFar) return reply;
      Object.assign(session, { whole, soFar });
      const { run, result, cluster } = soFar;
      const focus = focusOf(run, result, interest);
      fetchRest();
      return { ...reply, shown: { result, cluster, focus, step: stepsOf(soFar).length, steps, cut } };
    } catch (error) {
      if (error !== signal.reason) throw error;
      return undefined;
    } finally {
      // After the reply, since a large run takes a while to free.
      setTimeout(() => disposeOfIdle(used));
    }
  },

  pod: (id: string) => session.soFar && accountOf(session.soFar.run, id),
  attempt: (attempt: number) => session.whole?.run.overview.attempt(attempt),
  cluster: (moment: Moment) => session.whole?.run.overview.cluster(moment),
  pods: podsAt,
  devices: (moment: Moment, node: string) => overviewAt(moment)?.devices(moment, node),

  /** A workload's pods by node, the Pending ones first. */
  spread(moment: Moment, owner: string, limit: number) {
    const pods = podsAt(moment, { owner })?.first ?? [];
    const places = [...Map.groupBy(pods, ({ node }) => node ?? "")];
    return {
      total: places.length,
      first: places
        .sort(([a], [b]) => compareNames(a, b))
        .slice(0, limit)
        .map(([node, own]) => ({ node, count: own.length, pods: own.slice(0, MAX_PODS_OF_PLACE) })),
    };
  },

  /** The configuration in force, and the one that this release has by default. */
  async configurations(kubernetes: string) {
    // A second workspace, since the first would forget the files that it has parsed.
    plain ??= newWorkspace();
    const empty = (await plain).start({ kubernetes });
    const defaults = empty.configuration();
    empty.dispose();
    const run = session.whole?.run;
    const isPolicy = run?.overview.setting("configuration")?.members.kind === "Policy";
    return { effective: run?.configuration(), defaults, isPolicy };
  },
};

/** The end of a run needs no replay. */
function overviewAt(moment: Moment) {
  const { whole, soFar } = session;
  const isItsEnd = soFar && "step" in moment && moment.step === stepsOf(soFar).length;
  return (isItsEnd ? soFar : whole)?.run.overview;
}

function podsAt(moment: Moment, query: PodQuery) {
  return overviewAt(moment)?.pods(moment, query);
}

function disposeOfIdle(runs: Run[]) {
  for (const run of runs) if (run !== session.whole?.run && run !== session.soFar?.run) run.dispose();
}
