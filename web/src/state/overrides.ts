import { effect } from "@preact/signals";
import { toast } from "../components/toast";
import type { Said } from "../edits/adoption";
import { ask } from "../engine/engine";
import { type Options, SETTINGS } from "../engine/input";
import { edit } from "./actions";
import type { Draft } from "./draft";
import { outcome } from "./outcome";
import { input } from "./project";

/** How many options override the text. A Scenario has no field for the namespace. */
export const countOverrides = (options: Options) =>
  SETTINGS.filter((key) => options[key] || options[key] === 0).length;

/**
 * A link's options are written into the text as it opens, unless that would change a line number in its result. This
 * writes those with the first edit, and those of a stored draft.
 */
export function adoptOverrides() {
  const opened = new WeakMap<Draft, { said: Said; texts: unknown[] }>();
  effect(() => {
    const shown = outcome.value;
    if (!shown || countOverrides(shown.input) === 0) return;
    const { draft, input: given } = shown;
    const texts = given.files.map(({ content }) => content);
    edit(async (to) => {
      const first = opened.get(draft);
      if (first && texts.every((text, i) => text === first.texts[i])) return;
      const { changed, options, said } = await ask((api) => api.adoptOptions(given, first?.said));
      opened.set(draft, first ?? { said, texts });
      if (input.value !== given || countOverrides(options) >= countOverrides(given)) return;
      // It is undone with the edit that it follows.
      draft.change({ files: to.withContent(changed), overrides: options }, { joins: true, quiet: true });
      if (changed[0]) toast(`Wrote the link's settings into ${changed[0].name}`);
    });
  });
}
