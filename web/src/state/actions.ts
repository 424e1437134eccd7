import { toast } from "../components/toast";
import type * as Edits from "../edits/edits";
import { messageOf } from "../format";

let queue: Promise<unknown> = Promise.resolve();

/** Makes an edit to the YAML, after those asked for before it. The code for that is loaded on first use. */
export function edit(make: (edits: typeof Edits) => unknown) {
  queue = queue
    .then(() => import("../edits/edits"))
    .then(make)
    .catch((error) => toast(messageOf(error)));
}
