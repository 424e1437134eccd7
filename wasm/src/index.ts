import { checkBoolean, checkGates, checkString, checkUint32, toBytes } from "./arguments.js";
import { type Instantiate, load } from "./load.js";
import { type Siblings, wrapRun } from "./run.js";
import { isShared, makeShare, openShared } from "./share.js";
import type { ReadOptions, Workspace } from "./types.js";

export type * from "./answers.generated.js";
export { applyEdits, type TextChange, toChanges } from "./edits.js";
export type { Lab, LabQuestion } from "./lab.js";
export type * from "./overview.js";
export { LinkError, type Share, type SharedScenario, type SharedView, type ShareOptions } from "./share.js";
export type * from "./types.js";

// Nothing may be thrown through the parser.
function reading({ onYamlRead }: ReadOptions, read: (onRead: (bytes: number) => void) => void) {
  const thrown: unknown[] = [];
  read((bytes) => {
    try {
      if (thrown.length === 0) onYamlRead?.(bytes);
    } catch (error) {
      thrown.push(error);
    }
  });
  if (thrown.length > 0) throw thrown[0];
}

/** Each workspace has a WebAssembly instance of its own, which is collected with it and its runs. */
export async function createWorkspace(options?: { instantiate?: Instantiate }): Promise<Workspace> {
  const module = await load(options?.instantiate);
  const native = new module.Workspace();
  const siblings: Siblings = new WeakMap();
  return {
    releases: () => JSON.parse(module.releasesJson()).releases,
    setFiles(files, options = {}) {
      const given = files.map(({ name, text }) => ({
        name: checkString("name", name),
        bytes: toBytes(text),
      }));
      reading(options, (onRead) => native.setFiles(given, onRead));
    },
    putFile: ({ name, text }, options = {}) =>
      reading(options, (onRead) => native.putFile(checkString("name", name), toBytes(text), onRead)),
    start({
      kubernetes = "",
      namespace = "default",
      seed,
      configMap = "",
      provider = "",
      apply = "",
      schedulerOnly = false,
      featureGates = {},
      legacy = false,
      metrics = false,
    } = {}) {
      return wrapRun(
        module,
        native.start({
          kubernetes: checkString("kubernetes", kubernetes),
          namespace: checkString("namespace", namespace),
          configMap: checkString("configMap", configMap),
          provider: checkString("provider", provider),
          apply: checkString("apply", apply),
          schedulerOnly: checkBoolean("schedulerOnly", schedulerOnly),
          featureGates: checkGates(featureGates),
          legacy: checkBoolean("legacy", legacy),
          metrics: checkBoolean("metrics", metrics),
          ...(seed !== undefined && { seed: checkUint32("seed", seed) }),
        }),
        siblings,
      );
    },
    async share(run, options) {
      const nativeRun = siblings.get(run);
      if (!nativeRun) throw new TypeError("run must be a run of the same workspace");
      return makeShare(module, nativeRun(), options);
    },
    mayHoldObjects: (text) => module.mayHoldObjects(toBytes(text)),
    isShared: (text) => isShared(module, text),
    openShared: (text) => openShared(module, text),
  };
}
