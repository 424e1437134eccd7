// The worker's requests about the input itself, of which a dump has too much to send to the page.

import type { InventoryObject, Located } from "schedlab";
import { excerptOf } from "./excerpt";
import { type EngineFile, hasSameContent } from "./input";
import { bytesOf, session, textOf } from "./session";

const fileNamed = (name?: string) => session.input?.files.find((file) => file.name === name);

let lastListed: { file: EngineFile; objects: InventoryObject[] } | undefined;

function objectsOf(file: EngineFile): InventoryObject[] {
  if (lastListed?.file.name !== file.name || !hasSameContent(file, lastListed.file))
    lastListed = { file, objects: session.run?.overview.objects(file.name) ?? [] };
  return lastListed.objects;
}

const compare = (a: Located, b: Located) =>
  (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);

export const browsing = {
  mayHoldObjects: async (file: Blob) => (await session.workspace).mayHoldObjects(bytesOf(file)),

  /** The labels, taints and names that completion offers. */
  vocabulary() {
    const { nodeLabels = [], podLabels = [], taints = [], names } = session.run?.overview.vocabulary() ?? {};
    return { nodeLabels, podLabels, taints, names: new Map(names?.map(({ key, values }) => [key, values])) };
  },

  /** Undefined until the file has been read. */
  objects(name: string, kind: string, query: string, limit: number) {
    const file = fileNamed(name);
    if (!file) return undefined;
    const own = objectsOf(file);
    const kinds = new Map<string, number>();
    for (const object of own) kinds.set(object.kind, (kinds.get(object.kind) ?? 0) + 1);
    const matching = own.filter(
      (object) =>
        (kind === "" || object.kind === kind) && `${object.namespace ?? ""}/${object.name}`.includes(query),
    );
    return { kinds: [...kinds], total: matching.length, shown: matching.slice(0, limit) };
  },

  /** The object of an attached file that holds this place. */
  excerpt(place: Located) {
    const file = fileNamed(place.file);
    if (!file) return undefined;
    let object: InventoryObject | undefined;
    for (const other of objectsOf(file)) {
      if (compare(other, place) <= 0 && (!object || compare(other, object) > 0)) object = other;
    }
    const text = textOf(file);
    const whole = object && excerptOf(text, object);
    const holdsPlace =
      whole && (place.line ?? 1) < (whole.firstLine ?? Number.POSITIVE_INFINITY) + whole.lines.length;
    return holdsPlace
      ? { object, ...whole }
      : { object: undefined, ...excerptOf(text, { line: place.line }) };
  },
};

export type Words = ReturnType<typeof browsing.vocabulary>;
