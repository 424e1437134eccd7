// In the worker: the input after a change to its Scenario or its configuration. The core makes the edits.

import { applyEdits, type Change, type Run, type Setting, type TextEdit } from "schedlab";
import type { EngineFile, Input } from "../engine/input";
import { type Finished, textOf, withRun } from "../engine/session";
import { SCHEDULER, STEPS } from "../state/tabs";
import { withDocument } from "./text";

/** Why a change cannot be made. It is no fault of the worker. */
export class Refusal extends Error {}

export const SETTINGS = {
  scenario: { kind: "Scenario", apiVersion: "schedlab/v1", home: STEPS },
  configuration: {
    kind: "KubeSchedulerConfiguration",
    apiVersion: "kubescheduler.config.k8s.io/v1",
    home: SCHEDULER,
  },
};

export function withEdits(input: Input, edits: TextEdit[]): Input {
  const edited = (file: EngineFile): EngineFile => {
    const { name } = file;
    if (!edits.some((edit) => edit.file === name)) return file;
    const text = applyEdits({ name, text: textOf(file) }, edits);
    return { name, content: typeof file.content === "string" ? text : new Blob([text]) };
  };
  return { ...input, files: input.files.map(edited) };
}

/** The input as far as this step. What is cut becomes blank, so that every other line keeps its number. */
export function withoutStepsAfter({ run, input }: Finished, step: number): Input | undefined {
  const written = run.overview.setting("scenario")?.members.steps;
  const later = Array.isArray(written) ? [...written.keys()].slice(step).reverse() : [];
  const edits = run.overview.edits(
    "scenario",
    later.map((at) => ({ verb: "remove", path: `steps[${at}]` })),
  );
  const blanked = edits?.map((edit) => {
    const lost = edit.endLine - edit.line - (edit.text.split("\n").length - 1);
    return lost > 0
      ? { ...edit, text: edit.text + "\n".repeat(lost) + " ".repeat(edit.endColumn - 1) }
      : edit;
  });
  return blanked && withEdits(input, blanked);
}

function withNewSetting(input: Input, setting: Setting, run: Run): Input {
  const { kind, apiVersion, home } = SETTINGS[setting];
  const named = (name?: string) => input.files.find((file) => file.name === name);
  // There may be one that cannot be read, and a second would replace it.
  for (const { code, file: name } of run.overview.digest().diagnostics) {
    const file = code === "syntax" && named(name);
    if (file && textOf(file).includes(kind))
      throw new Refusal(`${name} has a syntax error. Mend that first.`);
  }
  let name = home;
  while (named(name)?.content instanceof Blob) name = `more-${name}`;
  const old = named(name);
  const content = withDocument(String(old?.content ?? ""), `apiVersion: ${apiVersion}\nkind: ${kind}\n`);
  const at = old ? input.files.indexOf(old) : input.files.length;
  return { ...input, files: input.files.toSpliced(at, 1, { name, content }) };
}

/** Changes the document in force, or writes one. `allow` sees the edits first, and may throw. */
export function changeSetting(
  input: Input,
  setting: Setting,
  plan: (members: Record<string, unknown>, run: Run) => Change[],
  allow?: (edits: TextEdit[], input: Input) => void,
): Promise<Input> {
  const change = (given: Input, run: Run) => {
    const written = run.overview.setting(setting);
    const edits = written && run.overview.edits(setting, plan(written.members, run));
    if (!edits) throw new Refusal(`The ${setting} cannot be changed as it is written. Edit its text.`);
    allow?.(edits, given);
    return withEdits(given, edits);
  };
  return withRun(input, (run) => {
    if (run.overview.setting(setting)) return change(input, run);
    const completed = withNewSetting(input, setting, run);
    return withRun(completed, (next) => change(completed, next));
  });
}

export const setMembers = (members: object, blockLevels = 0) =>
  Object.entries(members).map(([path, value]): Change => ({ verb: "set", path, value, blockLevels }));
