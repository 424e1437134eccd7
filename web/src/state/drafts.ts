// Every edit is saved to the open draft, and opening anything else starts another.

import { batch, effect, signal, untracked } from "@preact/signals";
import { dismissToast } from "../components/toast";
import { newId } from "../engine/input";
import { messageOf } from "../format";
import { type Example, firstExample } from "./examples";
import {
  activeFile,
  currentProject,
  files,
  isBlank,
  load,
  optionsOf,
  overrides,
  type Project,
  title,
  wantedPod,
} from "./project";
import { type Draft, eraseDraft, readDrafts, recall, remember, writeDraft } from "./storage";
import { NODES, SCHEDULER, STEPS, WORKLOADS } from "./tabs";

/** The newest first. They stay here even if the browser will not store them. */
export const drafts = signal<Draft[]>([]);
/** Unset while an example or an empty page is as it was opened. */
export const openDraftId = signal<string>();
export const saving = signal(false);
export const storageFault = signal<string>();

const state = () => [files.value, title.value, overrides.value, wantedPod.value] as const;
let lastSaved: ReturnType<typeof state> | undefined;

function show(project: Project, id: string | undefined, active?: string) {
  batch(() => {
    dismissToast(); // Its Undo is of another draft.
    load(project, active);
    openDraftId.value = id;
    lastSaved = state();
  });
}

export function openDraft(draft: Draft) {
  show(draft, draft.id, draft.active);
  remember("open", draft.id);
}

export function openExample(example: Example) {
  show(example, undefined, WORKLOADS);
  remember("open", example.name);
}

export function openEmpty() {
  const tabs = [NODES, WORKLOADS, SCHEDULER, STEPS].map((name) => ({ name, content: "" }));
  show({ title: "Untitled", files: tabs }, undefined);
}

/** As a new draft, unless there is one with the very same input. */
export function openProject(project: Project) {
  const same = drafts.value.find((draft) => isSameInput(draft, project));
  if (same) return openDraft({ ...same, selection: project.selection });
  const tabs = [...project.files];
  for (const name of [STEPS, SCHEDULER]) {
    const at = tabs.at(-1)?.name === STEPS ? -1 : tabs.length;
    if (!tabs.some((file) => file.name === name)) tabs.splice(at, 0, { name, content: "" });
  }
  show({ ...project, files: tabs }, undefined);
  save();
}

function isSameInput(draft: Draft, project: Project) {
  const own = draft.files.filter((file) => !isBlank(file));
  return (
    JSON.stringify(optionsOf(draft)) === JSON.stringify(optionsOf(project)) &&
    own.length === project.files.length &&
    own.every(
      ({ name, content }, i) => name === project.files[i]?.name && content === project.files[i]?.content,
    )
  );
}

export function deleteDraft({ id }: Draft) {
  drafts.value = drafts.value.filter((draft) => draft.id !== id);
  if (openDraftId.value === id) openExample(firstExample);
  store(() => eraseDraft(id));
}

function save() {
  const id = openDraftId.value ?? newId();
  const revision = (drafts.value.find((draft) => draft.id === id)?.revision ?? 0) + 1;
  openDraftId.value = id;
  remember("open", id);
  putDraft({
    ...currentProject(),
    files: files.value.map(({ name, content }) => ({ name, content })),
    format: 1,
    id,
    revision,
    saved: Date.now(),
    active: activeFile.value?.name,
  });
}

export function putDraft(draft: Draft) {
  const previous = drafts.value.find(({ id }) => id === draft.id);
  drafts.value = [draft, ...drafts.value.filter(({ id }) => id !== draft.id)];
  store(async () => (await writeDraft(draft, previous)) || fork(draft.id));
}

// Another tab has changed the draft. Both versions are kept.
function fork(id: string) {
  const ours = drafts.value.find((draft) => draft.id === id);
  if (!ours) return;
  const copy = { ...ours, id: newId(), revision: 1 };
  drafts.value = drafts.value.filter((draft) => draft !== ours);
  if (openDraftId.value === id) {
    openDraftId.value = copy.id;
    remember("open", copy.id);
  }
  putDraft(copy);
}

let writes = 0;

async function store(write: () => Promise<unknown>) {
  writes++;
  saving.value = true;
  try {
    await write();
    storageFault.value = undefined;
  } catch (error) {
    storageFault.value = messageOf(error);
  }
  saving.value = --writes > 0;
}

/** Takes in what other tabs have saved. The open draft stays as this tab has it. */
export async function refreshDrafts() {
  const stored = await readDrafts().catch(() => []);
  const isOurs = (own: Draft) =>
    own.id === openDraftId.value ||
    !stored.some(({ id, revision }) => id === own.id && revision > own.revision);
  const ours = drafts.value.filter(isOurs);
  const theirs = stored.filter(({ id }) => !ours.some((own) => own.id === id));
  drafts.value = [...ours, ...theirs].sort((a, b) => b.saved - a.saved);
}

async function exampleNamed(name?: string) {
  if (!name?.endsWith(".yaml")) return undefined;
  if (name === firstExample.name) return firstExample;
  const gallery = await import("./gallery").catch(() => undefined);
  return gallery?.examples.find((example) => example.name === name);
}

/** Opens what was open last, and saves from then on. */
export async function restoreDrafts() {
  await refreshDrafts();
  const last = recall("open");
  const example = await exampleNamed(last);
  const draft = drafts.value.find(({ id }) => id === last) ?? drafts.value[0];
  if (example) openExample(example);
  else if (draft) openDraft(draft);
  else openExample(firstExample);

  effect(() => {
    const now = state();
    const changed = now.findIndex((part, i) => part !== lastSaved?.[i]);
    lastSaved = now;
    // To choose a pod is not to edit an example.
    const onlySelection = changed === now.length - 1;
    if (changed >= 0 && (!onlySelection || openDraftId.peek())) untracked(save);
  });
}
