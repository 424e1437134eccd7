import { Redo2, Undo2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { travel } from "../state/actions";
import { draft } from "../state/project";

const BUTTONS = [
  { direction: "undo", title: "Undo", Icon: Undo2 },
  { direction: "redo", title: "Redo", Icon: Redo2 },
] as const;

function onKey(event: KeyboardEvent) {
  const typing = (event.target as Element).closest(
    ".cm-editor, textarea, input:not([type=checkbox]), dialog",
  );
  if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  travel(event.shiftKey ? "redo" : "undo");
}

/** Also lets Ctrl-Z undo from outside the editor, as after a click on an action. */
export function HistoryButtons() {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return BUTTONS.map(({ direction, title, Icon }) => (
    <button
      key={direction}
      type="button"
      class="quiet icon"
      aria-label={`${title} edit`}
      title={title}
      disabled={draft.value.history.value[direction].length === 0}
      onClick={() => travel(direction)}
    >
      <Icon />
    </button>
  ));
}
