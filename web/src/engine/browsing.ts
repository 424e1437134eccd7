// The worker's requests about the input itself, of which a dump has too much to send to the page.

import type { Inventory, InventoryObject, Located, Run } from "schedlab";
import { excerptOf } from "./excerpt";
import { session } from "./session";

const inventories = new WeakMap<Run, Inventory>();
const EMPTY: Inventory = { objects: [], nodeLabels: [], podLabels: [], taints: [] };
const MAX_NAMES = 500;

function inventory(): Inventory {
  if (!session.run) return EMPTY;
  const known = inventories.get(session.run) ?? session.run.inventory();
  inventories.set(session.run, known);
  return known;
}

const texts = new WeakMap<Blob, string>();

async function textOf(blob: Blob): Promise<string> {
  const known = texts.get(blob);
  if (known !== undefined) return known;
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  texts.set(blob, text);
  return text;
}

const compare = (a: Located, b: Located) =>
  (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);

export const browsing = {
  /** The labels, taints and names that completion offers. */
  vocabulary() {
    const { objects, nodeLabels, podLabels, taints } = inventory();
    const names = new Map<string, string[]>();
    for (const { kind, name } of objects) {
      const known = names.get(kind) ?? [];
      if (known.length < MAX_NAMES) known.push(name);
      names.set(kind, known);
    }
    return { nodeLabels, podLabels, taints, names };
  },

  /** Where the Scenario and the configuration in force are written. */
  settings() {
    const { objects, configuration } = inventory();
    return {
      scenario: objects.findLast(({ kind }) => kind === "Scenario") as Located | undefined,
      configuration,
    };
  },

  objects(file: string, kind: string, query: string, limit: number) {
    const own = inventory().objects.filter((object) => object.file === file);
    const kinds = new Map<string, number>();
    for (const object of own) kinds.set(object.kind, (kinds.get(object.kind) ?? 0) + 1);
    const matching = own.filter(
      (object) =>
        (kind === "" || object.kind === kind) && `${object.namespace ?? ""}/${object.name}`.includes(query),
    );
    return { kinds: [...kinds], total: matching.length, shown: matching.slice(0, limit) };
  },

  /** The object of an attached file that holds this place. */
  async excerpt(place: Located) {
    const content = session.input?.files.find(({ name }) => name === place.file)?.content;
    if (!(content instanceof Blob)) return undefined;
    let object: InventoryObject | undefined;
    for (const other of inventory().objects) {
      if (other.file === place.file && compare(other, place) <= 0 && (!object || compare(other, object) > 0))
        object = other;
    }
    const text = await textOf(content);
    const whole = object && excerptOf(text, object);
    const holdsPlace =
      whole && (place.line ?? 1) < (whole.firstLine ?? Number.POSITIVE_INFINITY) + whole.lines.length;
    return holdsPlace
      ? { object, ...whole }
      : { object: undefined, ...excerptOf(text, { line: place.line }) };
  },
};

export type Words = ReturnType<typeof browsing.vocabulary>;
