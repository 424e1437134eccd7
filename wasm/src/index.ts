import instantiate, { type NativeRun } from "./schedlab.js";
import type { Run, Workspace } from "./types.js";

export type * from "./types.js";

const MAX_UINT32 = 2 ** 32 - 1;
const SLICE_MILLISECONDS = 30;

/** Each workspace has a WebAssembly instance of its own, which is collected with it and its runs. */
export async function createWorkspace(): Promise<Workspace> {
  const module = await instantiate().catch((cause) => {
    throw new Error("the WebAssembly module could not be loaded", { cause });
  });
  const native = new module.Workspace();
  return {
    setFiles(files) {
      native.setFiles(
        files.map(({ name, text }) => ({ name: checkString("name", name), bytes: toBytes(text) })),
      );
    },
    start({ kubernetes = "", namespace = "default", seed, legacy = false, metrics = false } = {}) {
      return wrapRun(
        native.start({
          kubernetes: checkString("kubernetes", kubernetes),
          namespace: checkString("namespace", namespace),
          legacy: checkBoolean("legacy", legacy),
          metrics: checkBoolean("metrics", metrics),
          ...(seed !== undefined && { seed: checkUint32("seed", seed) }),
        }),
      );
    },
  };
}

function wrapRun(native: NativeRun): Run {
  const live = () => {
    if (native.isDeleted()) throw new Error("this run has been disposed");
    return native;
  };
  const run: Run = {
    advance: (attempts) => live().advance(checkUint32("attempts", attempts)),
    async finish({ signal, onProgress } = {}) {
      for (;;) {
        signal?.throwIfAborted();
        const progress = advanceOneSlice(live());
        onProgress?.(progress);
        if (progress.done) return;
        await new Promise((resume) => setTimeout(resume));
      }
    },
    result: (options) => JSON.parse(run.json(options)),
    json: ({ explain = false } = {}) => live().resultJson(explain),
    explain(namespace, name) {
      const json = live().explainJson(checkString("namespace", namespace), checkString("name", name));
      return json === undefined ? undefined : JSON.parse(json);
    },
    configuration() {
      const json = live().configurationJson();
      return json === "" ? undefined : JSON.parse(json);
    },
    metrics: () => live().metrics(),
    dispose() {
      if (!native.isDeleted()) native.delete();
    },
  };
  return run;
}

// An attempt takes from microseconds to many milliseconds, so the clock is read after every few.
function advanceOneSlice(native: NativeRun) {
  const end = performance.now() + SLICE_MILLISECONDS;
  for (;;) {
    const progress = native.advance(8);
    if (progress.done || performance.now() >= end) return progress;
  }
}

// Embind would convert or wrap a wrong argument in silence.

function toBytes(text: string | Uint8Array): Uint8Array {
  if (typeof text === "string") return new TextEncoder().encode(text);
  if (text instanceof Uint8Array) return text;
  throw new TypeError("text must be a string or a Uint8Array");
}

function checkString(what: string, value: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
  return value;
}

function checkBoolean(what: string, value: boolean): boolean {
  if (typeof value !== "boolean") throw new TypeError(`${what} must be a boolean`);
  return value;
}

function checkUint32(what: string, value: number): number {
  if (!Number.isInteger(value) || value < 0 || value > MAX_UINT32) {
    throw new RangeError(`${what} must be a whole number from 0 to ${MAX_UINT32}`);
  }
  return value;
}
