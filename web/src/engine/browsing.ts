// The worker's requests about the input itself, of which a dump has too much to send to the page. Those that are
// given the input do not depend on the run in view, which broken text holds back.

import type { InventoryObject, Located } from "schedlab";
import { excerptOf, linesAround } from "./excerpt";
import { type EngineFile, hasSameContent, type Input } from "./input";
import { allReleases, bytesOf, session, textOf, withRun } from "./session";
import { NO_WORDS, type Words } from "./words";

let lastListed: { file: EngineFile; objects: InventoryObject[] } | undefined;

async function objectsOf(input: Input, file: EngineFile): Promise<InventoryObject[]> {
  if (lastListed?.file.name !== file.name || !hasSameContent(file, lastListed.file))
    lastListed = { file, objects: await withRun(input, (run) => run.overview.objects(file.name)) };
  return lastListed.objects;
}

const compare = (a: Located, b: Located) =>
  (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);

export const browsing = {
  mayHoldObjects: async (file: Blob) => (await session.workspace).mayHoldObjects(bytesOf(file)),

  /** The names of the dumps among the input's files, and among those to be added. */
  async dumps(input: Input, files: EngineFile[]) {
    const isAdded = (name: string) => files.some((file) => file.name === name);
    const held = await withRun(input, (run) => run.overview.dumps());
    // With the input's files, which the workspace would otherwise forget.
    const all = [...input.files.filter(({ name }) => !isAdded(name)), ...files];
    return { held, added: await withRun({ files: all }, (run) => run.overview.dumps().filter(isAdded)) };
  },

  /** What completion offers. */
  async vocabulary(): Promise<Words> {
    const { run, result, cluster } = session.whole ?? {};
    const words = run?.overview.vocabulary();
    const releases = await allReleases();
    return {
      ...NO_WORDS,
      ...words,
      resources: cluster?.resources ?? [],
      names: new Map(words?.names.map(({ key, values }) => [key, values])),
      gates: releases.find(({ name }) => name === result?.kubernetes)?.gates ?? [],
    };
  },

  async objects(input: Input, name: string, kind: string, query: string, limit: number) {
    const file = input.files.find((one) => one.name === name);
    const own = file ? await objectsOf(input, file) : [];
    const kinds = new Map<string, number>();
    for (const object of own) kinds.set(object.kind, (kinds.get(object.kind) ?? 0) + 1);
    const part = query.toLowerCase();
    const matching = own.filter(
      (object) =>
        (kind === "" || object.kind === kind) &&
        [object.namespace ?? "", object.kind].some((lead) =>
          `${lead}/${object.name}`.toLowerCase().includes(part),
        ),
    );
    return { kinds: [...kinds], total: matching.length, shown: matching.slice(0, limit) };
  },

  /** The document that has the last word on an object. What came from a cluster displaces no manifest. */
  lastMention: (input: Input, { apiVersion, kind, namespace, name }: InventoryObject) =>
    withRun(input, (run) => {
      const isSameNamespace = (other = input.namespace ?? "default") =>
        other === (namespace ?? input.namespace ?? "default");
      const mentions = input.files
        .flatMap((file) => run.overview.objects(file.name))
        // Karpenter's NodePool is not schedlab's.
        .filter((one) => one.apiVersion === apiVersion)
        .filter((one) => one.kind === kind && one.name === name && isSameNamespace(one.namespace));
      return mentions.findLast(({ stored }) => !stored) ?? mentions.at(-1);
    }),

  /** The lines of an attached trace around one of them. */
  rows(input: Input, name: string, line: number) {
    const file = input.files.find((one) => one.name === name);
    return file && linesAround(textOf(file), line);
  },

  /** The object of an attached file that holds this place. */
  async excerpt(input: Input, place: Located) {
    const file = input.files.find(({ name }) => name === place.file);
    if (!file) return undefined;
    let object: InventoryObject | undefined;
    for (const other of await objectsOf(input, file)) {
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
