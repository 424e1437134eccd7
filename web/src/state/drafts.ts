// Opens, lists and deletes drafts. Every edit is saved to the open one, and opening anything else starts another.

import { batch, effect, signal, untracked } from "@preact/signals";
import { dismissToast } from "../components/toast";
import { isSameInput, newId } from "../engine/input";
import { Draft, isBlank, type Project } from "./draft";
import { firstExample } from "./examples";
import { announceChange, Keeper, storeChanges, titleOfFork, type Unsaved } from "./keeper";
import { clearAway, leftBehind, recall, remember } from "./memory";
import { draft } from "./project";
import { eraseDraft, readDrafts, type StoredDraft, stampOf, withFiles, writeDraft } from "./storage";
import { NODES, SCHEDULER, STEPS, WORKLOADS } from "./tabs";

/** Of the open draft. */
export const keeper = signal(new Keeper(draft.value));
/** What could not be opened, each with its reason. */
export const unreadable = signal<string[]>([]);

/** Of each draft that this tab has opened, so that its history lasts, and its text if it cannot be stored. */
const held = new Set<Keeper>();

const unsaved = () => [...held].filter(({ isUnsaved }) => isUnsaved);

export const isHeld = (one: Keeper) => held.has(one);

export function show(next: Keeper) {
  held.add(next);
  batch(() => {
    dismissToast(); // Its Undo is of another draft.
    keeper.value = next;
    draft.value = next.draft;
  });
  void next.check();
}

export function openDraft(stored: StoredDraft) {
  const same = [...held].filter(({ id }) => id.value === stored.id);
  const own = same.find((one) => one.isUnsaved || stampOf(one.record) === stampOf(stored));
  for (const one of same) held.delete(one);
  show(own ?? new Keeper(new Draft(stored), stored));
}

export function openExample(example: Project & { name: string }) {
  show(new Keeper(new Draft({ ...example, active: WORKLOADS })));
  remember("open", example.name);
}

export function openEmpty() {
  const files = [NODES, WORKLOADS, SCHEDULER, STEPS].map((name) => ({ name, content: "" }));
  show(new Keeper(new Draft({ title: "Untitled", files })));
}

/** Saves it as a new draft, with empty tabs for what the page's controls write. */
export function startDraft(project: Project): Keeper {
  const files = [...project.files];
  for (const name of [STEPS, SCHEDULER]) {
    const at = files.at(-1)?.name === STEPS ? -1 : files.length;
    if (!files.some((file) => file.name === name)) files.splice(at, 0, { name, content: "" });
  }
  const started = new Keeper(new Draft({ ...project, files }));
  held.add(started);
  started.save();
  return started;
}

/** As a new draft, unless there is one with the very same input. */
export async function openProject(project: Project) {
  const same = (await listDrafts()).find((stored) =>
    isSameInput({ ...stored, files: stored.files.filter((file) => !isBlank(file)) }, project),
  );
  if (same) openDraft(same);
  else show(startDraft(project));
}

const readStore = () => readDrafts().catch(() => ({ drafts: [], blobs: new Map<string, Blob>() }));

/** The newest first, with those that the browser will not store. */
export async function listDrafts(): Promise<StoredDraft[]> {
  const before = unsaved();
  const all = [...(await readStore()).drafts, ...[...before, ...unsaved()].map(({ record }) => record)];
  return [...new Map(all.map((one) => [one.id, one])).values()].sort((a, b) => b.saved - a.saved);
}

/** Gives the way to bring it back, as it was stored last by any tab. */
export async function deleteDraft(id: string): Promise<() => Promise<void>> {
  // A save that is under way may yet fork, and is then of another draft.
  for (const one of held) await one.rest();
  const own = [...held].find((one) => one.id.value === id);
  if (own) held.delete(own);
  own?.forgetUnsaved();
  if (own === keeper.value) openExample(firstExample);
  const erased = await eraseDraft(id).catch(() => undefined);
  announceChange();
  return async () => {
    if (erased) await putBack(erased);
    if (own?.isUnsaved) held.add(own) && own.save();
    announceChange();
  };
}

async function putBack(erased: StoredDraft) {
  const isBack = await writeDraft(erased, [stampOf(erased)]).catch(() => false);
  if (isBack) return;
  // Another tab has saved under its id since, or the store is full.
  const copy = { ...erased, id: newId(), title: await titleOfFork(erased.title) };
  const restored = new Keeper(new Draft(copy), copy);
  held.add(restored);
  restored.save();
}

/** Saves what tabs could not before they closed. */
async function recoverUnsaved() {
  const left = leftBehind<Unsaved>().filter(({ value }) => value.record?.format === 2);
  if (left.length === 0) return;
  const { blobs } = await readStore();
  for (const { key, value } of left) {
    const record = withFiles(value.record, blobs);
    const lost = value.record.files.filter(({ name }) => !record.files.some((file) => file.name === name));
    for (const { name } of lost)
      unreadable.value = [...unreadable.value, `The page closed before ${name} was saved. Open it again.`];
    const recovered = new Keeper(new Draft(record), record, value.ancestors);
    if (unsaved().some(({ id }) => id.value === record.id)) await recovered.fork();
    held.add(recovered);
    recovered.save();
    clearAway(key);
    recovered.leaveUnsaved();
    await recovered.rest();
    // The tab that left it is this one, after a reload.
    if (recall("open") === record.id) remember("open", recovered.id.value);
  }
}

async function exampleNamed(name?: string) {
  if (!name?.endsWith(".yaml")) return undefined;
  if (name === firstExample.name) return firstExample;
  if (name.startsWith("policies/")) {
    const policies = await import("./shelf").catch(() => undefined);
    return policies?.shelf.find((policy) => policy.name === name);
  }
  const gallery = await import("./gallery").catch(() => undefined);
  return gallery?.examples.find((example) => example.name === name);
}

/** Opens what was open last, and from then on looks after what is not saved yet. */
export async function restoreDrafts() {
  addEventListener("beforeunload", (event) => {
    for (const one of unsaved()) if (!one.leaveUnsaved()) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    for (const one of unsaved()) one.leaveUnsaved();
  });
  await recoverUnsaved();

  const last = recall("open");
  const example = await exampleNamed(last);
  const drafts = example ? [] : await listDrafts();
  const stored = drafts.find(({ id }) => id === last) ?? drafts[0];
  if (stored) openDraft(stored);
  else openExample(example ?? firstExample);

  effect(() => {
    const { id, standing } = keeper.value;
    // Again with each save, so that a new tab opens what was edited last.
    if (["saving", "saved", "failed"].includes(standing.value)) remember("open", id.value);
  });
  effect(() => {
    storeChanges.value;
    untracked(() => keeper.value.check());
  });
  // A tab in the background may be frozen, and hear nothing.
  document.addEventListener("visibilitychange", () => keeper.value.check());
}
