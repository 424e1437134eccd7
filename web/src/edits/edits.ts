// Every change that the page makes to the input. Each is an edit of the text, and can be undone.

import { batch } from "@preact/signals";
import type { Fix } from "schedlab";
import { type Api, ask } from "../engine/engine";
import type { EngineFile, Input, Options } from "../engine/input";
import { addFile, fileNamed, generation, input, overrides, placeToShow, wantedPod } from "../state/project";
import { showStep } from "../state/selection";
import { WORKLOADS } from "../state/tabs";
import { commit } from "./commit";
import type { Control } from "./profile";
import type { Changed } from "./requests";
import { withDocument } from "./text";

/** Asks again if the user has typed meanwhile. */
async function workOut(request: (api: Api, given: Input) => Promise<Changed>): Promise<EngineFile[]> {
  const project = generation.value;
  for (;;) {
    const given = input.value;
    const changed = await ask((api) => request(api, given));
    if (generation.value !== project) return [];
    if (typeof changed === "string") throw new Error(changed);
    if (input.value === given) return changed;
  }
}

export async function addSteps(description: string, ...steps: object[]) {
  commit(description, await workOut((api, given) => api.addSteps(given, steps)));
  showStep();
}

export async function setOption(description: string, key: "kubernetes" | "seed", value: string | number) {
  const changed = await workOut((api, given) => api.setOptions(given, { [key]: value }));
  batch(() => {
    if (overrides.value[key] !== undefined) overrides.value = { ...overrides.value, [key]: undefined };
    commit(description, changed);
  });
}

export async function changeProfile(description: string, schedulerName: string, control: Control) {
  commit(description, await workOut((api, given) => api.changeProfile(given, schedulerName, control)));
}

/** `changed` says what the link's options said, but for those that are `left`. */
export function adopt(changed: EngineFile[], left: Options) {
  batch(() => {
    overrides.value = left;
    commit(`Wrote the link's settings into ${changed[0]?.name}`, changed, { quiet: true });
  });
}

/** As a later document, which updates the object of an attached file. */
export function copyObject(object: string, text: string) {
  const named = fileNamed(WORKLOADS);
  const { name, content } = typeof named?.content === "string" ? named : addFile(WORKLOADS, "");
  commit(`Copied ${object} to ${name}`, [{ name, content: withDocument(String(content), `${text}\n`) }]);
}

/** `proved` is the input for which the fix was found. */
export async function applyFix(fix: Fix, proved: Input) {
  const changed = await workOut(async (api, given) =>
    given === proved ? api.applyEdits(given, fix.edits) : "The files have changed since this fix was proved.",
  );
  const before = wantedPod.value;
  const onUndo = () => {
    wantedPod.value = before;
  };
  batch(() => {
    if (changed.length > 0) wantedPod.value = fix.pod;
    commit(`Applied: ${fix.changes.join("; ")}`, changed, { onUndo });
    const file = fileNamed(changed[0]?.name);
    const first = fix.edits.find((edit) => edit.file === file?.name);
    if (first && file?.content instanceof Blob)
      placeToShow.value = { fileId: file.id, line: first.line, column: first.column };
  });
}
