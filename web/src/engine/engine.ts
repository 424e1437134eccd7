// The page's side of the workers, in which all scheduling happens. One holds the run in view, and one takes the long
// questions, which can only be stopped by ending it. A third plays the lab, and a fourth holds a moment of that.
// Each starts when it is first asked.

import { type Remote, wrap } from "comlink";
import type { WorkerApi } from "./worker";

export type Api = Remote<WorkerApi>;

/** How long a question that nobody waits for may go on. Most end by then, which saves starting a worker. */
const GRACE_MILLISECONDS = 250;
/** A long question waits this long to start, so that none does between two keystrokes. */
const PAUSE_MILLISECONDS = 150;

class Channel {
  onLost?: (error: unknown) => void;
  #open?: { worker: Worker; api: Api; waiting: Set<(error: unknown) => void> };

  open() {
    this.#open ??= this.#connect();
    return this.#open;
  }

  call<T>(request: (api: Api) => Promise<T>): Promise<T> {
    const open = this.open();
    return new Promise((resolve, reject) => {
      open.waiting.add(reject);
      request(open.api)
        .then(resolve, (error) => this.#open === open && this.end(error))
        .finally(() => open.waiting.delete(reject));
    });
  }

  /** After a fault the module's memory cannot be trusted, so the next call gets a new worker. */
  end(error: unknown) {
    if (this.stop(error)) this.onLost?.(error);
  }

  /** Returns whether there was a worker. */
  stop(error: unknown) {
    const open = this.#open;
    if (!open) return false;
    this.#open = undefined;
    open.worker.terminate();
    for (const fail of open.waiting) fail(error);
    return true;
  }

  #connect() {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      if (this.#open?.worker === worker)
        this.end(new Error(event.message || "the worker could not be loaded"));
    };
    return { worker, api: wrap<WorkerApi>(worker), waiting: new Set<(error: unknown) => void>() };
  }
}

const foreground = new Channel();
const replay = new Channel();

export const ask = <T>(request: (api: Api) => Promise<T>) => foreground.call(request);

/** Stops a file from being read, which nothing else interrupts. The run in view is lost with its worker. */
export const stopReading = () =>
  foreground.stop(new DOMException("the file is no longer wanted", "AbortError"));

/** Starts to fetch the module, which is most of the wait for the first result. */
export const warmUp = () => foreground.open();

/** Called when the run in view has been lost with its worker. */
export function onCrash(listener: (error: unknown) => void) {
  foreground.onLost = listener;
}

/** A worker that is asked one question at a time, and is ended if one goes on for `grace` after its signal. */
function queueOf(channel: Channel, grace = GRACE_MILLISECONDS) {
  let queue: Promise<unknown> = Promise.resolve();
  return <T>(signal: AbortSignal, request: (api: Api) => Promise<T>): Promise<T> => {
    const pause = new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    const answer = queue.then(async () => {
      await pause;
      signal.throwIfAborted();
      let timer: ReturnType<typeof setTimeout> | undefined;
      const stop = () => {
        timer = setTimeout(() => channel.end(signal.reason), grace);
      };
      signal.addEventListener("abort", stop);
      try {
        return await channel.call(request);
      } finally {
        signal.removeEventListener("abort", stop);
        clearTimeout(timer);
      }
    });
    queue = answer.catch(() => {});
    return answer;
  };
}

export const askLong = queueOf(new Channel());
/** The lab stops by itself between two slices, so it is given longer. */
export const askLab = queueOf(new Channel(), 4 * GRACE_MILLISECONDS);
/** To replay a moment of the lab, about which `askOfMoment` then answers. */
export const askForMoment = queueOf(replay);
export const askOfMoment: typeof ask = (request) => replay.call(request);
