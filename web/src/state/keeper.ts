// Keeps one draft stored. A tab may replace only a version from which its own text descends. If another tab has
// stored something else since, the draft forks: it goes on under a new id and title, and both are kept.

import { batch, effect, signal, untracked } from "@preact/signals";
import { newId } from "../engine/input";
import { messageOf } from "../format";
import type { Draft } from "./draft";
import { clearAway, leaveBehind } from "./memory";
import {
  annotateDraft,
  type DraftWithKeys,
  readDrafts,
  readStamp,
  type StoredDraft,
  stampOf,
  withKeys,
  writeDraft,
} from "./storage";

/**
 * An example or an empty page is "untouched" until its first edit. The last two are what another tab has done to
 * a draft that was saved.
 */
export type Standing = "untouched" | "saving" | "saved" | "failed" | "superseded" | "deleted";

/** What a tab leaves behind if it closes before a save has ended. */
export interface Unsaved {
  record: DraftWithKeys;
  ancestors: string[];
}

const otherTabs = new BroadcastChannel("schedlab drafts");

/** Goes up when any tab changes what is stored. */
export const storeChanges = signal(0);

otherTabs.onmessage = () => storeChanges.value++;

export function announceChange() {
  otherTabs.postMessage(null);
  storeChanges.value++;
}

export async function titleOfFork(title: string) {
  const taken = new Set((await readDrafts().catch(() => undefined))?.drafts.map((draft) => draft.title));
  const stem = title.replace(/ \(copy( \d+)?\)$/, "") || "Untitled";
  let fork = `${stem} (copy)`;
  for (let n = 2; taken.has(fork); n++) fork = `${stem} (copy ${n})`;
  return fork;
}

export class Keeper {
  readonly id = signal(newId());
  readonly standing = signal<Standing>("untouched");
  /** Why the last save failed. */
  readonly fault = signal<string>();
  /** The title that it had before it forked, until the user has seen that. */
  readonly forkedFrom = signal<string>();

  /** The stamps of what this may replace: what was last stored, and what is on its way there. */
  #ancestors: string[] = [];
  #newest = { stamp: "", revision: 0, saved: 0 };
  #writing?: Promise<void>;
  readonly #key = newId();

  constructor(
    readonly draft: Draft,
    stored?: StoredDraft,
    ancestors = stored ? [stampOf(stored)] : [],
  ) {
    if (stored) {
      this.id.value = stored.id;
      this.standing.value = "saved";
      this.#newest = { stamp: stampOf(stored), revision: stored.revision, saved: stored.saved };
      this.#ancestors = ancestors;
    }
    onChange(
      () => [draft.title.value, draft.version.value],
      () => this.save(),
    );
    onChange(
      () => [draft.pod.value, draft.activeId.value],
      () => {
        const inView = { selection: draft.pod.value, active: draft.active.value?.name };
        if (this.standing.value === "saved") annotateDraft(this.id.value, inView).catch(() => {});
      },
    );
  }

  get isUnsaved() {
    return this.standing.value === "saving" || this.standing.value === "failed";
  }

  get record(): StoredDraft {
    return { ...this.draft.toProject(), ...this.#newest, format: 1, id: this.id.value };
  }

  save() {
    this.#newest = { stamp: newId(), revision: this.#newest.revision + 1, saved: Date.now() };
    if (this.standing.value !== "failed") this.standing.value = "saving";
    this.#writing ??= this.#write();
  }

  /** Once no save is under way. */
  async rest() {
    while (this.#writing) await this.#writing;
  }

  async #write() {
    await undefined; // So that `#writing` is set before it is cleared.
    try {
      for (let written = ""; written !== this.#newest.stamp; ) {
        const { record } = this;
        const stamp = stampOf(record);
        this.#ancestors = [...this.#ancestors, stamp];
        if (await writeDraft(record, this.#ancestors)) {
          written = stamp;
          this.#ancestors = [stamp];
          announceChange();
        } else {
          await this.fork();
        }
      }
      clearAway(this.#key);
      batch(() => {
        this.fault.value = undefined;
        this.standing.value = "saved";
      });
    } catch (error) {
      this.#ancestors.pop();
      batch(() => {
        this.fault.value = error ? messageOf(error) : "The write was cut short.";
        this.standing.value = "failed";
      });
    }
    this.#writing = undefined;
  }

  async fork() {
    const title = await titleOfFork(this.draft.title.value);
    this.#ancestors = [];
    batch(() => {
      this.id.value = newId();
      this.forkedFrom.value = this.draft.title.value;
      this.draft.title.value = title;
    });
  }

  /** Finds out what other tabs have done to it. */
  async check() {
    const { stamp } = this.#newest;
    const isAtRest = () => !this.isUnsaved && this.standing.value !== "untouched";
    if (!isAtRest()) return;
    const stored = await readStamp(this.id.value).catch(() => stamp);
    if (!isAtRest() || this.#newest.stamp !== stamp) return;
    this.standing.value = stored === stamp ? "saved" : stored === undefined ? "deleted" : "superseded";
  }

  /** For the next visit to save. False if that would not find all of it. */
  leaveUnsaved(): boolean {
    const { record } = this;
    const unsaved: Unsaved = { record: withKeys(record), ancestors: this.#ancestors };
    return (
      leaveBehind(this.#key, unsaved) && record.files.every(({ content }) => typeof content === "string")
    );
  }

  forgetUnsaved() {
    clearAway(this.#key);
  }
}

function onChange(read: () => unknown, act: () => void) {
  let isFirst = true;
  effect(() => {
    read();
    if (!isFirst) untracked(act);
    isFirst = false;
  });
}
