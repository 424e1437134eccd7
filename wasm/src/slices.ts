import type { FinishOptions } from "./types.js";

const SLICE_MILLISECONDS = 30;

/** Calls `advance` until the work is done, and lets other tasks run between slices of time. */
export async function inSlices<Progress>(
  advance: () => Progress,
  isDone: (progress: Progress) => boolean,
  { signal, onProgress }: FinishOptions<Progress>,
): Promise<void> {
  for (;;) {
    signal?.throwIfAborted();
    const end = performance.now() + SLICE_MILLISECONDS;
    let progress = advance();
    while (!isDone(progress) && performance.now() < end) progress = advance();
    onProgress?.(progress);
    if (isDone(progress)) return;
    await new Promise((resume) => setTimeout(resume));
  }
}
