import { effect } from "@preact/signals";
import type { Said } from "../edits/adoption";
import { ask } from "../engine/engine";
import type { Options } from "../engine/input";
import { edit } from "./actions";
import { outcome } from "./outcome";
import { input } from "./project";

/** How many options override the text. A Scenario has no field for the namespace. */
export const countOverrides = ({ kubernetes, seed, legacy, configMap }: Options) =>
  [kubernetes, seed !== undefined, legacy, configMap].filter(Boolean).length;

/**
 * A link's options are written into the text as it opens, unless that would change a line number in its result. This
 * writes those with the first edit, and those of a stored draft.
 */
export function adoptOverrides() {
  let opened: { generation: number; said: Said; texts: unknown[] } | undefined;
  effect(() => {
    const shown = outcome.value;
    if (!shown || countOverrides(shown.input) === 0) return;
    const { generation, input: given } = shown;
    const texts = given.files.map(({ content }) => content);
    edit(async (to) => {
      const first = opened?.generation === generation ? opened : undefined;
      if (first && texts.every((text, i) => text === first.texts[i])) return;
      const { changed, options, said } = await ask((api) => api.adoptOptions(given, first?.said));
      opened = first ?? { generation, said, texts };
      if (input.value === given && countOverrides(options) < countOverrides(given))
        to.adopt(changed, options);
    });
  });
}
