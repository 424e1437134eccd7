// Drafts in the browser's database. Later releases must go on reading both formats.

import { createStore, entries, get, promisifyRequest } from "idb-keyval";
import { keyOfBlob } from "../engine/input";
import type { Project } from "./draft";

export interface StoredDraft extends Project {
  format: 1;
  id: string;
  /** Goes up with each save. */
  revision: number;
  /** In milliseconds since 1970. */
  saved: number;
  /** Tells this save from every other. Release 0.1.0 wrote none. */
  stamp?: string;
}

/**
 * A draft with attached files, which a save would otherwise copy each time. Each is a record of its own, under
 * [id, key]. In format 1 they are in the draft.
 */
export interface DraftWithKeys extends Omit<StoredDraft, "format" | "files"> {
  format: 2;
  files: { name: string; content?: string; key?: string }[];
}

type Stamped = Pick<StoredDraft, "stamp" | "revision" | "saved">;

export const stampOf = ({ stamp, revision, saved }: Stamped) => stamp ?? `${revision} ${saved}`;

export const withKeys = (draft: StoredDraft): DraftWithKeys => ({
  ...draft,
  format: 2,
  files: draft.files.map(({ name, content }) =>
    typeof content === "string" ? { name, content } : { name, key: keyOfBlob(content) },
  ),
});

/** A file that is not among `blobs` is left out. */
export const withFiles = (draft: DraftWithKeys, blobs: Map<string, Blob>): StoredDraft => ({
  ...draft,
  format: 1,
  files: draft.files.flatMap((file) => {
    const content = file?.content ?? blobs.get(file?.key ?? "");
    return content === undefined ? [] : { name: file.name, content };
  }),
});

const attachedTo = (id: string) => IDBKeyRange.bound([id], [id, []]);

let opened: ReturnType<typeof createStore> | undefined;

function store() {
  opened ??= createStore("schedlab", "drafts");
  return opened;
}

function isDraft(value: unknown): value is StoredDraft {
  const draft = value as Partial<StoredDraft> | null;
  return (
    draft?.format === 1 &&
    typeof draft.id === "string" &&
    typeof draft.title === "string" &&
    Array.isArray(draft.files) &&
    draft.files.every(
      (file) =>
        typeof file?.name === "string" && (typeof file.content === "string" || file.content instanceof Blob),
    )
  );
}

/** A record of another format is left where it is. */
function decode(records: [IDBValidKey, unknown][]) {
  const blobs = new Map<string, Blob>();
  for (const [key, value] of records) {
    if (Array.isArray(key) && value instanceof Blob) blobs.set(keyOfBlob(value, String(key[1])), value);
  }
  const drafts = records.map(([, record]) => {
    const draft = record as DraftWithKeys | null;
    return draft?.format === 2 && Array.isArray(draft.files) ? withFiles(draft, blobs) : record;
  });
  return { drafts: drafts.filter(isDraft), blobs };
}

export const readDrafts = async () => decode(await entries(store()));

export async function readStamp(id: string) {
  const stored = await get<Stamped>(id, store());
  return stored && stampOf(stored);
}

/** All of it or none is written. It has been once the promise is fulfilled. */
const transact = async <T>(work: (records: IDBObjectStore) => Promise<T>) =>
  store()("readwrite", async (records) => {
    const working = work(records).catch((error) => {
      // A request that fails does this by itself, but not one that throws.
      abort(records.transaction);
      throw error;
    });
    return (await Promise.all([working, promisifyRequest(records.transaction)]))[0];
  });

function abort(transaction: IDBTransaction) {
  try {
    transaction.abort();
  } catch {
    // It has ended already.
  }
}

/** False, with nothing written, if what is stored has none of these stamps. */
export const writeDraft = (draft: StoredDraft, replaceable: string[]) =>
  transact(async (records) => {
    const { id } = draft;
    const stored: Stamped | undefined = await promisifyRequest(records.get(id));
    if (stored && !replaceable.includes(stampOf(stored))) return false;

    const blobs = draft.files.map(({ content }) => content).filter((content) => content instanceof Blob);
    const attached = new Map(blobs.map((blob) => [keyOfBlob(blob), blob]));
    records.put(attached.size > 0 ? withKeys(draft) : draft, id);
    for (const both of (await promisifyRequest(records.getAllKeys(attachedTo(id)))) as [string, string][]) {
      if (!attached.delete(both[1])) records.delete(both);
    }
    for (const [key, blob] of attached) records.put(blob, [id, key]);
    return true;
  });

/** Changes what is in view, which makes no new version. */
export const annotateDraft = (id: string, inView: Pick<Project, "selection" | "active">) =>
  transact(async (records) => {
    const stored = await promisifyRequest(records.get(id));
    if (stored) records.put({ ...stored, ...inView }, id);
  });

/** Gives the draft as it was stored at that moment, whichever tab had written it. */
export const eraseDraft = (id: string) =>
  transact(async (records) => {
    const [draft, keys, blobs] = await Promise.all([
      promisifyRequest(records.get(id)),
      promisifyRequest(records.getAllKeys(attachedTo(id))),
      promisifyRequest(records.getAll(attachedTo(id))),
    ]);
    records.delete(id);
    records.delete(attachedTo(id));
    return decode([[id, draft], ...keys.map((key, i): [IDBValidKey, unknown] => [key, blobs[i]])]).drafts[0];
  });
