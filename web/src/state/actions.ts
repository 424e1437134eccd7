// How an action changes a draft: as one step of its history, with a message that can take it back.

import { batch } from "@preact/signals";
import { dismissToast, toast } from "../components/toast";
import type * as Edits from "../edits/edits";
import { messageOf } from "../format";
import type { Direction, Version } from "./draft";
import { draft } from "./project";

let queue: Promise<unknown> = Promise.resolve();

/** Makes an edit to the YAML, after those asked for before it. The code for that is loaded on first use. */
export function edit(make: (edits: typeof Edits) => unknown) {
  const asked = draft.value;
  queue = queue
    .then(() => import("../edits/edits"))
    .then((edits) => draft.value === asked && make(edits))
    .catch((error) => toast(messageOf(error)));
}

/** The message's Undo takes back this change alone, and leaves what has been typed since. */
export function commit(description: string, change: Partial<Version>, onUndo?: () => void) {
  const own = draft.value;
  const before = own.version.value;
  own.change(change);
  const after = own.version.value;
  const undo = () =>
    batch(() => {
      if (own.version.value === after) own.travel("undo");
      else edit((to) => to.revert(before, after));
      onUndo?.();
    });
  toast(description, { label: "Undo", run: undo });
}

export function travel(direction: Direction) {
  dismissToast(); // Its Undo would now take back something else.
  draft.value.travel(direction);
}
