// Drafts in the browser's database. Later releases must go on reading both formats.

import { createStore, entries, promisifyRequest } from "idb-keyval";
import { keyOfBlob } from "../engine/input";
import type { Project } from "./project";

export interface Draft extends Project {
  format: 1;
  id: string;
  /** Goes up with each save, so that a tab can tell that another has changed the draft. */
  revision: number;
  /** In milliseconds since 1970. */
  saved: number;
  /** The name of the file in view. */
  active?: string;
}

/**
 * A draft with attached files, which a save would otherwise copy each time. Each is a record of its own, under
 * [id, key]. In format 1 they are in the draft.
 */
interface DraftWithKeys extends Omit<Draft, "format" | "files"> {
  format: 2;
  files: { name: string; content?: string; key?: string }[];
}

const attachedTo = (id: string) => IDBKeyRange.bound([id], [id, []]);

let opened: ReturnType<typeof createStore> | undefined;

function store() {
  opened ??= createStore("schedlab", "drafts");
  return opened;
}

function isDraft(value: unknown): value is Draft {
  const draft = value as Partial<Draft> | null;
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
export async function readDrafts(): Promise<Draft[]> {
  const records = new Map(
    (await entries<IDBValidKey, unknown>(store())).map(([key, value]) => [String(key), value]),
  );
  const withFiles = (record: unknown) => {
    const draft = record as DraftWithKeys | null;
    if (draft?.format !== 2 || !Array.isArray(draft.files)) return record;
    const files = draft.files.map((file) => {
      const content = file?.content ?? records.get(String([draft.id, file?.key]));
      if (content instanceof Blob) keyOfBlob(content, file.key);
      return { name: file?.name, content };
    });
    return { ...draft, format: 1, files };
  };
  return [...records.values()].map(withFiles).filter(isDraft);
}

/** False, with nothing written, if what is stored is not the version that this one was made from. */
export const writeDraft = async (draft: Draft, previous?: Draft): Promise<boolean> =>
  store()("readwrite", async (records) => {
    const { id } = draft;
    const stored: Draft | undefined = await promisifyRequest(records.get(id));
    if (stored && (stored.revision !== previous?.revision || stored.saved !== previous.saved)) return false;

    const attached = new Map<string, Blob>();
    const files = draft.files.map(({ name, content }) => {
      if (typeof content === "string") return { name, content };
      attached.set(keyOfBlob(content), content);
      return { name, key: keyOfBlob(content) };
    });
    records.put(attached.size > 0 ? ({ ...draft, format: 2, files } satisfies DraftWithKeys) : draft, id);
    for (const both of (await promisifyRequest(records.getAllKeys(attachedTo(id)))) as [string, string][]) {
      if (!attached.delete(both[1])) records.delete(both);
    }
    for (const [key, blob] of attached) records.put(blob, [id, key]);
    await promisifyRequest(records.transaction);
    return true;
  });

export const eraseDraft = async (id: string) =>
  store()("readwrite", (records) => {
    records.delete(id);
    records.delete(attachedTo(id));
    return promisifyRequest(records.transaction);
  });

// A browser may refuse these altogether. The page then only forgets.

/** What this tab remembered or, in a new one, what any did last. */
export function recall(key: string): string | undefined {
  try {
    return sessionStorage.getItem(`schedlab.${key}`) ?? localStorage.getItem(`schedlab.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string) {
  try {
    sessionStorage.setItem(`schedlab.${key}`, value);
    localStorage.setItem(`schedlab.${key}`, value);
  } catch {}
}
