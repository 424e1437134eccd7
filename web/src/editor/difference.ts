import { presentableDiff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";

export const changesBetween = (before: string, after: string) =>
  ChangeSet.of(
    presentableDiff(before, after, { timeout: 100 }).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: after.slice(fromB, toB),
    })),
    before.length,
    "\n",
  );
