import { PARAMETERS, type Questions } from "./answers.generated.js";
import { checkBoolean, checkQuestion, checkString, checkUint32 } from "./arguments.js";
import { checkLabQuestion, wrapLab } from "./lab.js";
import { overviewOf } from "./overview.js";
import type { NativeProgress, NativeQuestions, NativeRun } from "./schedlab.js";
import { inSlices } from "./slices.js";
import type { AnswerOptions, Run } from "./types.js";

/** The runs of one workspace, which alone can meet each other: each with the way to its native side. */
export type Siblings = WeakMap<Run, () => NativeRun>;

export function wrapRun(module: NativeQuestions, native: NativeRun, siblings: Siblings): Run {
  const live = () => {
    if (native.isDeleted()) throw new Error("this run has been disposed");
    return native;
  };
  const sibling = (what: string, other: Run) => {
    const found = siblings.get(other);
    if (!found) throw new TypeError(`${what} must be a run of the same workspace`);
    return found();
  };
  const questions = Object.entries(PARAMETERS).map(([name, checks]) => [
    name,
    (question = {}, options = {}) =>
      answer(options, (progress) => live().answerJson(name, checkQuestion(checks, question), progress)),
  ]);
  const run: Run = {
    ...(Object.fromEntries(questions) as Questions),
    advance: (attempts) => live().advance(checkUint32("attempts", attempts)),
    // An attempt takes from microseconds to many milliseconds, so the clock is read after every few.
    finish: (options = {}) =>
      inSlices(
        () => live().advance(8),
        ({ done }) => done,
        options,
      ),
    result: (options) => JSON.parse(run.json(options)),
    json: ({ explain = false } = {}) => live().resultJson(explain),
    explain: (namespace, name) =>
      parseIfAny(live().explainJson(checkString("namespace", namespace), checkString("name", name))),
    events: () => JSON.parse(live().eventsJson()),
    explainAttempt: (attempt) => parseIfAny(live().attemptJson(checkUint32("attempt", attempt))),
    stateAfter: (step) => parseIfAny(live().stateJson(checkUint32("step", step))),
    overview: overviewOf(
      (question, given) => module.overviewJson(live(), question, given),
      (after) => sibling("after", after),
    ),
    why: (pod) => JSON.parse(live().whyJson(checkString("pod", pod))),
    fixes: (pod, options = {}) =>
      answer(options, (progress) => live().fixesJson(checkString("pod", pod), progress)),
    diff: (after, options = {}) =>
      answer(options, (progress) => live().diffJson(sibling("after", after), progress)),
    check({ seeds = 1, allowUnknown = false, baseline, ...options } = {}) {
      const before = baseline === undefined ? null : sibling("baseline", baseline);
      const allows = checkBoolean("allowUnknown", allowUnknown);
      return answer(options, (progress) =>
        live().checkJson(checkUint32("seeds", seeds), allows, before, progress),
      );
    },
    lab: (question = {}) =>
      wrapLab(module.startLab(live(), checkLabQuestion(question)), (moment) =>
        wrapRun(module, moment, siblings),
      ),
    configuration() {
      const json = live().configurationJson();
      return json === "" ? undefined : JSON.parse(json);
    },
    metrics: () => live().metrics(),
    dispose() {
      if (!native.isDeleted()) native.delete();
    },
  };
  siblings.set(run, live);
  return run;
}

function parseIfAny<T>(json: string | undefined): T | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}

// What `onProgress` throws must not pass through the module, which would leak all that it holds.
function answer<T>({ onProgress }: AnswerOptions, ask: (progress: NativeProgress) => string | undefined): T {
  let thrown: unknown;
  const json = ask((done, total) => {
    try {
      onProgress?.(done, total);
      return true;
    } catch (error) {
      thrown = error;
      return false;
    }
  });
  if (json === undefined) throw thrown;
  return JSON.parse(json);
}
