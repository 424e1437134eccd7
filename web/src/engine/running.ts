// The worker's requests that make the run in view, and ask quick questions of it.

import {
  type ClusterView,
  createWorkspace,
  type Diagnostic,
  type Moment,
  type PodQuery,
  type Progress,
  type Release,
  type Result,
  type Workspace,
} from "schedlab";
import { compareNames } from "../format";
import type { Input } from "./input";
import { session, startRun } from "./session";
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

export interface Shown {
  /** With only the pods that stand out. */
  result: Result;
  /** At the end. Absent if the scheduler's configuration was refused. */
  cluster?: ClusterView;
  focus?: Focus;
}

export interface Reply {
  diagnostics: Diagnostic[];
  broken: boolean;
  releases: Release[];
  /** Absent if the run before stays in view. */
  shown?: Shown;
}

const MAX_PODS_OF_PLACE = 12;

let newest: AbortController | undefined;
let plain: Promise<Workspace> | undefined;

export const running = {
  /** Undefined if a newer call overtook this one. */
  async run(
    input: Input,
    { keepIfBroken, ...interest }: Interest & { keepIfBroken: boolean },
    onProgress: (progress: Progress) => void,
  ): Promise<Reply | undefined> {
    newest?.abort();
    newest = new AbortController();
    const { signal } = newest;

    // Lets the calls that queued up behind a long parse overtake this one before it starts another.
    const releases = (await session.workspace).releases();
    await new Promise((resume) => setTimeout(resume));
    if (signal.aborted) return undefined;

    const run = await startRun(input);
    try {
      await run.finish({ signal, onProgress: (progress) => progress.done || onProgress(progress) });
    } catch (error) {
      if (error !== signal.reason) throw error;
      run.dispose();
      return undefined;
    }
    const result = run.overview.digest();
    const cluster = run.overview.cluster({ step: result.steps?.length ?? 0 });
    const { diagnostics } = result;
    const broken =
      !cluster || diagnostics.some(({ severity, code }) => severity === "error" && BROKEN_TEXT.has(code));
    if (broken && keepIfBroken && session.run) {
      run.dispose();
      return { diagnostics, broken, releases };
    }
    const { run: old } = session;
    setTimeout(() => old?.dispose()); // After the reply, since a large run takes a while to free.
    session.run = run;
    session.input = input;
    return {
      diagnostics,
      broken,
      releases,
      shown: { result, cluster, focus: focusOf(run, result, interest) },
    };
  },

  pod: (id: string) => session.run && accountOf(session.run, id),
  attempt: (attempt: number) => session.run?.overview.attempt(attempt),
  cluster: (moment: Moment) => session.run?.overview.cluster(moment),
  pods: (moment: Moment, query: PodQuery) => session.run?.overview.pods(moment, query),

  /** A workload's pods by node, the Pending ones first. */
  spread(moment: Moment, owner: string, limit: number) {
    const pods = session.run?.overview.pods(moment, { owner })?.first ?? [];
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
    plain ??= createWorkspace();
    const empty = (await plain).start({ kubernetes });
    const defaults = empty.configuration();
    empty.dispose();
    const isPolicy = session.run?.overview.setting("configuration")?.members.kind === "Policy";
    return { effective: session.run?.configuration(), defaults, isPolicy };
  },
};
