import type { Release, Topic, Vocabulary } from "schedlab";

/** What the run in view has, for completion. */
export interface Words extends Record<Exclude<Topic, "names">, Vocabulary> {
  /** By kind. */
  names: Map<string, string[]>;
  resources: string[];
  gates: Release["gates"];
}

export const NO_WORDS: Words = {
  nodeLabels: [],
  podLabels: [],
  taints: [],
  drivers: [],
  deviceAttributes: [],
  deviceCapacities: [],
  deviceTaints: [],
  names: new Map(),
  resources: [],
  gates: [],
};
