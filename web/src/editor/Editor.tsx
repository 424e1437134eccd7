import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { Redo2, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { findings } from "../state/outcome";
import { type OpenFile, placeToShow } from "../state/project";
import { show, view } from "./buffers";
import { canTravel, travel } from "./history";
import { markLines } from "./marks";
import { offsetOf, underlines } from "./underlines";

export function Editor({ file }: { file: OpenFile }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => parent.current?.append(view.dom), []);
  useLayoutEffect(() => show(file), [file.id]);

  // Until a run has seen this very text, the old underlines stay and move with the edits.
  const found = findings.value;
  const seen = found?.input.files.find(({ name }) => name === file.name)?.content === file.content;
  const diagnostics = seen ? found?.diagnostics : undefined;
  useEffect(() => {
    if (!diagnostics) return;
    const own = diagnostics.filter((diagnostic) => diagnostic.file === file.name);
    view.dispatch(setDiagnostics(view.state, underlines(view.state.doc, own)));
  }, [diagnostics, file.id]);

  const place = placeToShow.value;
  useEffect(() => {
    if (place?.fileId !== file.id) return;
    placeToShow.value = undefined;
    const anchor = offsetOf(view.state.doc, place.line, place.column);
    view.dispatch({
      selection: { anchor },
      effects: [
        EditorView.scrollIntoView(anchor, { y: "center" }),
        markLines.of({ from: anchor, to: anchor }),
      ],
    });
    view.focus();
  }, [place, file.id]);

  return <div class="editor" ref={parent} />;
}

const BUTTONS = [
  { direction: "undo", title: "Undo", Icon: Undo2 },
  { direction: "redo", title: "Redo", Icon: Redo2 },
] as const;

/** Also lets Ctrl-Z undo from outside the editor, as after a click on an action. */
export function HistoryButtons({ file }: { file: OpenFile }) {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const typing = (event.target as Element).closest(
        ".cm-editor, textarea, input:not([type=checkbox]), dialog",
      );
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      travel(file.id, event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [file.id]);

  return BUTTONS.map(({ direction, title, Icon }) => (
    <button
      key={direction}
      type="button"
      class="quiet icon"
      aria-label={`${title} edit`}
      title={title}
      disabled={!canTravel(file, direction)}
      onClick={() => travel(file.id, direction)}
    >
      <Icon />
    </button>
  ));
}
