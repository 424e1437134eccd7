// What the page can tell of files without the engine. It only chooses where to start: the core reads them.

import type { EngineFile } from "../engine/input";

/** A trace, which a Load names. It is not YAML. */
export const isTable = (name: string) => /\.[ct]sv(\.gz)?$/i.test(name);

const hasKind = (kind: RegExp) => (files: EngineFile[]) =>
  files.some(({ name, content }) => typeof content === "string" && !isTable(name) && kind.test(content));

export const hasLoad = hasKind(/^[^#\n]*\bkind["']?: *["']?Load\b/m);
export const hasExperiment = hasKind(/^[^#\n]*\bkind["']?: *["']?Experiment\b/m);
