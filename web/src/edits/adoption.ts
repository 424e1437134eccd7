// In the worker: moves what a link says besides its files into the Scenario, so that the text is the whole truth.

import { type TextEdit, toChanges } from "schedlab";
import { type Input, isSameOption, SETTINGS } from "../engine/input";
import { textOf, withRun } from "../engine/session";
import { changeSetting, Refusal, setMembers } from "./settings";

/** What the text itself has under those keys. */
export type Said = Partial<Record<(typeof SETTINGS)[number], unknown>>;

const isIdle = (text: string) => !/^\s*(?!---\s*$)[^#\s]/m.test(text);

/** A result names lines and columns, so it is the same only if nothing moves. */
function refuseToMove(edits: TextEdit[], { files }: Input) {
  for (const file of files.filter(({ name }) => name === edits[0]?.file)) {
    const text = textOf(file);
    for (const { from, to, insert } of toChanges({ name: file.name, text }, edits)) {
      const moved = `${text.slice(from, to)}${insert}`.includes("\n") ? undefined : 1;
      if (!isIdle(text.slice(to).split("\n", moved).join("\n"))) throw new Refusal();
    }
  }
}

/**
 * Drops the options that the text implies, and writes the others. Without `before` the result stays the same to the
 * byte, and an option that cannot be written so is kept. `before` is what the text said until the user edited it:
 * then lines may move, and where the user has changed a key, the text wins.
 */
export async function adoptOptions(input: Input, before?: Said): Promise<{ input: Input; said: Said }> {
  const plain = { files: input.files, namespace: input.namespace };
  const { said, implied } = await withRun(plain, (run) => {
    const said: Said = run.overview.setting("scenario")?.members ?? {};
    const { kubernetes, seed, diagnostics } = run.overview.digest();
    const isKnown = !diagnostics.some(({ code }) => code === "unknown-release");
    return { said, implied: { ...said, seed, ...(isKnown && { kubernetes }) } };
  });
  // Gates override the text one by one.
  const featureGates = { ...(said.featureGates as Input["featureGates"]), ...input.featureGates };
  const given = { ...input, featureGates: Object.keys(featureGates).length > 0 && featureGates };
  const isNeeded = (key: keyof Said) =>
    (given[key] || given[key] === 0) &&
    !isSameOption(given[key], implied[key]) &&
    (!before || isSameOption(before[key], said[key]));
  const needed = Object.fromEntries(SETTINGS.filter(isNeeded).map((key) => [key, given[key]]));
  if (Object.keys(needed).length === 0) return { input: plain, said };
  try {
    const allow = before ? undefined : refuseToMove;
    return { input: await changeSetting(plain, "scenario", () => setMembers(needed), allow), said };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { input: { ...plain, ...needed }, said };
  }
}
