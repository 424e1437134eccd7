// What completion and hover know of the fields. The core, not this, decides what is valid.

import type { Words } from "../engine/words";
import type { Level } from "./context";
import { KINDS } from "./schema/kinds";

export interface Choice {
  word: string;
  help?: string;
  /** It is written as it is, even if YAML reads it as no string. */
  literal?: boolean;
}

/** What is known where the cursor is. `seen` is of the map that holds the field. */
interface Surroundings {
  words: Words;
  seen: Map<string, string>;
}

/** A list has the shape of its items. */
export interface Shape {
  fields?: Record<string, Field>;
  /** Of a map whose keys are free, such as labels. */
  keys?: (around: Surroundings) => Choice[];
  /** The shape of each member of such a map. */
  member?: Shape;
  /** The values of a scalar or, given a key, those of that member. */
  values?: (around: Surroundings, key?: string) => Choice[];
  /** The shape of a map that depends on a member of its own, or of the map around it. */
  refine?: (own: Map<string, string>, outer: Map<string, string>) => Shape | undefined;
}

export type Field = [help: string, shape?: Shape];

interface Offer {
  /** Whether the choices are keys, which a colon follows. */
  keys: boolean;
  choices: Choice[];
}

export function offerAt(levels: Level[], words: Words): Offer {
  let shape: Shape | undefined = KINDS;
  let outer = new Map<string, string>();
  for (const [i, { key, seen }] of levels.entries()) {
    shape = shape?.refine?.(seen, outer) ?? shape;
    if (key === undefined) {
      const around = { words, seen: outer };
      const fields = Object.entries(shape?.fields ?? {}).map(([word, [help]]) => ({ word, help }));
      const choices = [...fields, ...(shape?.keys?.(around) ?? [])];
      // Under a list of scalars, the cursor is where a key would be.
      if (choices.length === 0) return { keys: false, choices: shape?.values?.(around) ?? [] };
      return { keys: true, choices: choices.filter(({ word }) => !seen.has(word)) };
    }
    const field: Field | undefined =
      shape?.fields && Object.hasOwn(shape.fields, key) ? shape.fields[key] : undefined;
    if (i === levels.length - 1) {
      const around = { words, seen };
      return {
        keys: false,
        choices: (field ? field[1]?.values?.(around) : shape?.values?.(around, key)) ?? [],
      };
    }
    shape = field?.[1] ?? shape?.member;
    outer = seen;
  }
  return { keys: false, choices: [] };
}
