// What the engine makes of the files.

import { batch, effect, signal } from "@preact/signals";
import type { Progress, Result } from "schedlab";
import * as engine from "../engine/engine";
import { messageOf } from "../format";
import { files, isEdited, type OpenFile } from "./files";

const TYPING_PAUSE_MILLISECONDS = 150;

/** The last finished run, with the files as they were for it. */
export const outcome = signal<{ result: Result; files: OpenFile[] }>();
/** Set while the outcome is behind the files. There is no progress until they have been read. */
export const running = signal<{ progress?: Progress }>();
/** Why the engine gave no answer. Bad input is not such a reason: it gives diagnostics. */
export const fault = signal<string>();

export function reportFault(error: unknown) {
  batch(() => {
    fault.value = messageOf(error);
    outcome.value = undefined;
  });
}

export async function rerun() {
  const input = files.peek();
  const isNewest = () => files.peek() === input;
  running.value = {};
  try {
    const result = await engine.run(
      input.map(({ name, content }) => ({ name, content })),
      (progress) => {
        if (isNewest() && running.peek()) running.value = { progress };
      },
    );
    if (!result) return;
    batch(() => {
      fault.value = undefined;
      outcome.value = { result, files: input };
    });
  } catch (error) {
    reportFault(error);
  }
  if (isNewest()) running.value = undefined;
}

export function rerunOnChange() {
  effect(() => {
    const typed = files.value.some(isEdited);
    running.value = {};
    const timer = setTimeout(rerun, typed ? TYPING_PAUSE_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  });
}
