// Every change that the page makes to the input. Each is an edit of the text, and can be undone.

import { applyEdits, type Fix, toChanges } from "schedlab";
import type { YAMLMap } from "yaml";
import { ask } from "../engine/engine";
import type { Input } from "../engine/session";
import {
  addFile,
  fileNamed,
  files,
  type OpenFile,
  overrides,
  SCHEDULER,
  STEPS,
  WORKLOADS,
  wantedPod,
} from "../state/project";
import { showStep } from "../state/selection";
import { commit, difference, type FileEdit } from "./commit";
import { profileIn } from "./profile";
import { addBlock, changeDocument, findDocument, listAt, set, type Value } from "./yaml";

export { setStrategy, setWeight, switchPlugin } from "./profile";
export { set } from "./yaml";

const SETTINGS = {
  scenario: { kind: "Scenario", apiVersion: "schedlab/v1", home: STEPS },
  configuration: {
    kind: "KubeSchedulerConfiguration",
    apiVersion: "kubescheduler.config.k8s.io/v1",
    home: SCHEDULER,
  },
};

function append(name: string, document: string): FileEdit {
  const named = fileNamed(name);
  const file: OpenFile = typeof named?.content === "string" ? named : addFile(name, "");
  const text = String(file.content);
  const hasDocument = /^\s*[^#\s]/m.test(text);
  const insert = (text === "" || text.endsWith("\n") ? "" : "\n") + (hasDocument ? "---\n" : "") + document;
  return { file, changes: [{ from: text.length, to: text.length, insert }] };
}

/** Changes the document in force, which is the last, or writes one. */
async function changeSettings(
  which: keyof typeof SETTINGS,
  change: (root: YAMLMap) => void,
): Promise<FileEdit[]> {
  const { kind, apiVersion, home } = SETTINGS[which];
  const inForce = (await ask((api) => api.settings()))[which];
  for (const file of files.value.toReversed()) {
    const range = typeof file.content === "string" && findDocument(file.content, kind);
    if (!range) continue;
    const before = String(file.content).slice(range.from, range.to);
    const changed = difference(before, changeDocument(before, change), range.from);
    return changed.from === changed.to && changed.insert === "" ? [] : [{ file, changes: [changed] }];
  }
  // The run may be behind the text, so ask whether that file still has it.
  const holder = fileNamed(inForce?.file)?.content;
  if (inForce && (typeof holder !== "string" || new RegExp(`\\b(${kind}|Policy)\\b`).test(holder))) {
    throw new Error(`The ${which} in force is in ${inForce.file}, in a form that the page cannot edit.`);
  }
  return [append(home, changeDocument(`apiVersion: ${apiVersion}\nkind: ${kind}\n`, change))];
}

export async function addSteps(description: string, ...steps: Record<string, Value>[]) {
  const edits = await changeSettings("scenario", (root) => {
    for (const step of steps) addBlock(listAt(root, "steps"), step);
  });
  commit(description, edits);
  showStep();
}

export async function setOption(description: string, key: "kubernetes" | "seed", value: string | number) {
  const edits = await changeSettings("scenario", (root) => set(root, key, value));
  const before = overrides.value;
  overrides.value = { ...before, [key]: undefined };
  commit(description, edits, () => {
    overrides.value = before;
  });
}

export async function changeProfile(
  description: string,
  schedulerName: string,
  change: (profile: YAMLMap) => void,
) {
  commit(
    description,
    await changeSettings("configuration", (root) => change(profileIn(root, schedulerName))),
  );
}

/** As a later document, which updates the object of an attached file. */
export function copyObject(name: string, text: string) {
  commit(`Copied ${name} to ${WORKLOADS}`, [append(WORKLOADS, `${text}\n`)]);
}

/** `proved` is the input for which the fix was found. */
export async function applyFix(fix: Fix, proved: Input) {
  const edits: FileEdit[] = [];
  for (const name of new Set(fix.edits.map((edit) => edit.file))) {
    const file = fileNamed(name);
    if (!file || file.content !== proved.files.find((one) => one.name === name)?.content) {
      throw new Error(`${name} has changed since this fix was proved.`);
    }
    if (typeof file.content === "string") {
      edits.push({ file, changes: toChanges({ name, text: file.content }, fix.edits) });
    } else {
      const text = await file.content.text();
      if (text.includes("\0")) throw new Error(`Save ${name} as UTF-8 to have the page change it.`);
      edits.push({ file, content: new Blob([applyEdits({ name, text }, fix.edits)]) });
    }
  }
  const before = wantedPod.value;
  wantedPod.value = fix.pod;
  commit(`Applied: ${fix.changes.join("; ")}`, edits, () => {
    wantedPod.value = before;
  });
}
