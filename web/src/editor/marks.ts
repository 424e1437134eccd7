import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** Points out the lines that the page led to or changed, until the next edit or move of the cursor. */
export const markLines = StateEffect.define<{ from: number; to: number }>();

const mark = Decoration.line({ class: "cm-marked" });

export const marks = StateField.define({
  create: () => Decoration.none,
  update(old, { effects, docChanged, selection, newDoc }) {
    const starts = effects
      .filter((effect) => effect.is(markLines))
      .flatMap(({ value: { from, to } }) => {
        const first = newDoc.lineAt(from).number;
        return Array.from(
          { length: newDoc.lineAt(to).number - first + 1 },
          (_, i) => newDoc.line(first + i).from,
        );
      });
    if (starts.length > 0)
      return Decoration.set(
        starts.map((start) => mark.range(start)),
        true,
      );
    return docChanged || selection ? Decoration.none : old;
  },
  provide: (field) => EditorView.decorations.from(field),
});
