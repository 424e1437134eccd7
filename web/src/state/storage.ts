// Drafts in the browser's database. Later releases must go on reading this format.

import { createStore, del, update, values } from "idb-keyval";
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
export const readDrafts = async () => (await values<unknown>(store())).filter(isDraft);

/** False, with nothing written, if what is stored is not the version that this one was made from. */
export async function writeDraft(draft: Draft, previous?: Draft): Promise<boolean> {
  let written = true;
  await update<Draft>(
    draft.id,
    (stored) => {
      written = !stored || (stored.revision === previous?.revision && stored.saved === previous.saved);
      return stored && !written ? stored : draft;
    },
    store(),
  );
  return written;
}

export const eraseDraft = async (id: string) => del(id, store());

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
