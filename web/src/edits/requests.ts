// The worker's requests that work out what an action makes of the files.

import type { Change, TextEdit } from "schedlab";
import { type EngineFile, hasSameContent, type Input } from "../engine/input";
import { withRun } from "../engine/session";
import { adoptOptions, type Said } from "./adoption";
import { type Control, changesOf } from "./profile";
import { changeSetting, Refusal, SETTINGS, setMembers, withEdits } from "./settings";

/** The files that differ, or why the change cannot be made. To throw that would end the worker. */
export type Changed = EngineFile[] | string;

const differing = (before: Input, after: Input) =>
  after.files.filter(
    (file) =>
      !hasSameContent(
        file,
        before.files.find(({ name }) => name === file.name),
      ),
  );

const answer = (before: Input, after: Promise<Input>): Promise<Changed> =>
  after.then(
    (changed) => differing(before, changed),
    (error) => (error instanceof Refusal ? error.message : Promise.reject(error)),
  );

/** Down to each plugin's entry. */
const LEVELS_OF_PROFILES = 5;

/** A Policy, or a provider's own profiles, become the configuration that they stand for, which controls can edit. */
async function withEditableConfiguration(input: Input): Promise<Input> {
  const { isPolicy, isProvided, effective } = await withRun(input, (run) => {
    const written = run.overview.setting("configuration");
    return {
      isPolicy: written?.members.kind === "Policy",
      isProvided: !written && (run.overview.digest().provider ?? "eks") !== "eks",
      effective: run.configuration(),
    };
  });
  if (!effective) throw new Refusal("The configuration has an error. Mend that first.");
  if (!isPolicy && !isProvided) return input;
  const { apiVersion, kind } = SETTINGS.configuration;
  const { profiles, extenders } = effective;
  const members = { apiVersion, kind, profiles, ...(extenders !== undefined && { extenders }) };
  const rewritten = await changeSetting(input, "configuration", (old) => [
    ...setMembers(members, LEVELS_OF_PROFILES),
    ...Object.keys(old)
      .filter((key) => !(key in members))
      .map((path): Change => ({ verb: "remove", path })),
  ]);
  return isPolicy ? changeSetting(rewritten, "scenario", () => setMembers({ legacy: true })) : rewritten;
}

/** A gate that is undefined is taken out. */
export type GateChanges = Record<string, boolean | undefined>;

/** Also writes the gates that override the text. */
function withOptions({ featureGates, ...input }: Input, options: Said, gates: GateChanges) {
  const changes = Object.entries({ ...featureGates, ...gates });
  return changeSetting(input, "scenario", (written) => {
    const before = Object.keys(written.featureGates ?? {});
    const set = changes.filter(([, value]) => value !== undefined);
    const removed = changes.filter(([name, value]) => value === undefined && before.includes(name));
    const isEmptied = set.length === 0 && removed.length > 0 && removed.length === before.length;
    const paths = isEmptied ? ["featureGates"] : removed.map(([name]) => `featureGates.${name}`);
    return [
      ...setMembers(options),
      ...set.map(([name, value]): Change => ({ verb: "set", path: `featureGates.${name}`, value })),
      ...paths.map((path): Change => ({ verb: "remove", path })),
    ];
  });
}

export const editing = {
  addSteps: (input: Input, steps: object[]) =>
    answer(
      input,
      changeSetting(input, "scenario", () =>
        steps.map((value) => ({ verb: "append", path: "steps", value, blockLevels: 1 })),
      ),
    ),

  setOptions: (input: Input, options: Said, gates: GateChanges) =>
    answer(input, withOptions(input, options, gates)),

  /** For a release that lacks or locks them. If they cannot be taken out, its run says that they are wrong. */
  withoutGates: (input: Input, names: string[]) =>
    withOptions(input, {}, Object.fromEntries(names.map((name) => [name, undefined]))).catch((error) =>
      error instanceof Refusal ? input : Promise.reject(error),
    ),

  changeProfile: (input: Input, schedulerName: string, control: Control) =>
    answer(
      input,
      withEditableConfiguration(input).then((modern) =>
        changeSetting(modern, "configuration", (written) => changesOf(written, schedulerName, control)),
      ),
    ),

  applyEdits: (input: Input, edits: TextEdit[]): Changed => differing(input, withEdits(input, edits)),

  async adoptOptions(input: Input, before?: Said) {
    const { input: adopted, said } = await adoptOptions(input, before);
    const { files: _, ...options } = adopted;
    return { changed: differing(input, adopted), options, said };
  },
};
