import type { LabProgress, LabReport } from "./answers.generated.js";
import { checkString, checkUint32 } from "./arguments.js";
import type { NativeLab, NativeRun } from "./schedlab.js";
import { inSlices } from "./slices.js";
import type { FinishOptions, Run } from "./types.js";

/** Each member that is given takes the place of the Experiment's. */
export interface LabQuestion {
  /** How many seeds to play: the run's own, and those that follow it. */
  seeds?: number;
  /** The key of a label of the pods, for each of whose values the waits are given. */
  groupBy?: string;
  /** `KIND/NAME:FIELD=VALUE,VALUE` */
  sweep?: string;
}

/** Plays the Loads under each policy and seed. Bad input is reported in its report. */
export interface Lab {
  /** Goes on for at most this many scheduling attempts and moves of the clock. */
  advance(steps: number): LabProgress;
  /** Plays all that is left, in short slices between which other tasks run. */
  finish(options?: FinishOptions<LabProgress>): Promise<void>;
  /** What has been measured so far, as `schedlab lab -o json` prints it. */
  report(): LabReport;
  /** A finished run of one variant and seed that ends at this second. It is played anew, in one call. */
  at(variant: number, seed: number, time: number): Run;
  /** Frees its memory, which garbage collection does not. The runs that `at` gave stay. */
  dispose(): void;
}

export function checkLabQuestion({ seeds, groupBy = "", sweep = "" }: LabQuestion): LabQuestion {
  return {
    groupBy: checkString("groupBy", groupBy),
    sweep: checkString("sweep", sweep),
    ...(seeds !== undefined && { seeds: checkUint32("seeds", seeds) }),
  };
}

export function wrapLab(native: NativeLab, wrapRun: (run: NativeRun) => Run): Lab {
  const live = () => {
    if (native.isDeleted()) throw new Error("this lab has been disposed");
    return native;
  };
  return {
    advance: (steps) => live().advance(checkUint32("steps", steps)),
    finish: (options = {}) =>
      inSlices(
        () => live().advance(256),
        ({ finished, runs }) => finished === runs,
        options,
      ),
    report: () => JSON.parse(live().reportJson()),
    at(variant, seed, time) {
      const run = live().at(
        checkUint32("variant", variant),
        checkUint32("seed", seed),
        checkUint32("time", time),
      );
      if (!run) throw new RangeError("the lab has no such variant");
      return wrapRun(run);
    },
    dispose() {
      if (!native.isDeleted()) native.delete();
    },
  };
}
