// Every change that the page's controls make to the input. Each is an edit of the text, and can be undone.

import { batch } from "@preact/signals";
import type { Fix, ScaleDownFix } from "schedlab";
import { type Api, ask } from "../engine/engine";
import type { EngineFile, Input, Options } from "../engine/input";
import { commit } from "../state/actions";
import type { OpenFile } from "../state/draft";
import { draft, fileNamed, files, input, overrides, placeToShow } from "../state/project";
import { showStep } from "../state/selection";
import { AUTOSCALING, uniqueName } from "../state/tabs";
import { commitText } from "./commit";
import type { Control } from "./profile";
import type { Changed, GateChanges } from "./requests";

export { revert, withContent } from "./commit";

/** Asks again if the user has typed meanwhile. */
async function workOut(request: (api: Api, given: Input) => Promise<Changed>): Promise<EngineFile[]> {
  const own = draft.value;
  for (;;) {
    const given = input.value;
    const changed = await ask((api) => request(api, given));
    if (draft.value !== own) return [];
    if (typeof changed === "string") throw new Error(changed);
    if (input.value === given) return changed;
  }
}

export async function addSteps(description: string, ...steps: object[]) {
  const changed = await workOut((api, given) => api.addSteps(given, steps));
  batch(() => {
    commitText(description, changed);
    if (changed.length > 0) showStep();
  });
}

export async function setOptions(
  description: string,
  options: Pick<Options, "kubernetes" | "seed">,
  gates: GateChanges = {},
) {
  const changed = await workOut((api, given) => api.setOptions(given, options, gates));
  const written = Object.entries(overrides.value).filter(
    ([key, value]) => value !== undefined && (key in options || key === "featureGates"),
  );
  if (written.length === 0) return commitText(description, changed);
  const left = {
    overrides: { ...overrides.value, ...Object.fromEntries(written.map(([key]) => [key, undefined])) },
  };
  return changed.length > 0 ? commitText(description, changed, left) : commit(description, left);
}

/** A value of the user's that a control takes out of the text, and the key of one that it puts back. */
export interface Exchange {
  takes?: { key: string; value: unknown };
  returns?: string;
}

/** If nothing else has changed since a value was taken, the text comes back as it was written. */
let lastTaken: { key: string; before: OpenFile[]; after: OpenFile[] } | undefined;

export async function changeProfile(
  description: string,
  schedulerName: string,
  control: Control,
  { takes, returns }: Exchange,
) {
  const last = lastTaken;
  const isReturn = last && last.key === returns && last.after === files.value;
  const changed = isReturn
    ? last.after
        .filter((file) => !last.before.includes(file))
        .map(({ id, name }) => ({ name, content: last.before.find((old) => old.id === id)?.content ?? "" }))
    : await workOut((api, given) => api.changeProfile(given, schedulerName, control));
  const { files: before, setAside } = draft.value.version.value;
  commitText(description, changed, takes && { setAside: { ...setAside, [takes.key]: takes.value } });
  lastTaken = takes && { key: takes.key, before, after: files.value };
}

/** The files that a fix changes or adds. `proved` is the input for which it was found. */
async function filesOfFix({ edits, manifest }: Pick<Fix, "edits"> & { manifest?: string }, proved: Input) {
  // As after a second click, which the first has overtaken.
  if (input.value !== proved) return [];
  return workOut(async (api, given) => {
    if (given !== proved) return "The files have changed since this fix was proved.";
    const changed = await api.applyEdits(given, edits);
    if (!manifest || typeof changed === "string") return changed;
    return [
      ...changed,
      { name: uniqueName(AUTOSCALING, files.value), content: manifest.replace(/^---\n/, "") },
    ];
  });
}

export async function applyScaleDownFix(fix: ScaleDownFix, proved: Input) {
  commitText(`Applied: ${fix.changes.join("; ")}`, await filesOfFix(fix, proved));
}

export async function applyFix(fix: Fix, proved: Input) {
  const changed = await filesOfFix(fix, proved);
  if (changed.length === 0) return;
  const { pod } = draft.value;
  const before = pod.value;
  const onUndo = () => {
    pod.value = before;
  };
  batch(() => {
    pod.value = fix.pod;
    commitText(`Applied: ${fix.changes.join("; ")}`, changed, { onUndo });
    const file = fileNamed(changed[0]?.name);
    const first = fix.edits.find((edit) => edit.file === file?.name);
    if (first && file?.content instanceof Blob)
      placeToShow.value = { fileId: file.id, line: first.line, column: first.column };
  });
}
