import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { editFile, type OpenFile, placeToShow } from "../state/files";
import { outcome } from "../state/outcome";
import { setup } from "./setup";
import { offsetOf, underlines } from "./underlines";

interface Props {
  file: OpenFile;
  text: string;
  /** A hidden editor keeps its cursor and its undo history. */
  hidden: boolean;
}

/** Edits one file for as long as it is open, so give it the file's id as its key. */
export function Editor({ file, text, hidden }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  // The text goes in once. After that it only flows out.
  useLayoutEffect(() => {
    const extensions = [
      setup,
      EditorView.contentAttributes.of({ "aria-label": file.name, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) editFile(file.id, state.doc.toString());
      }),
    ];
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      state: EditorState.create({ doc: text, extensions }),
    });
    return () => view.current?.destroy();
  }, []);

  // Until a run has seen this very text, the old underlines stay and move with the edits.
  const ran = outcome.value;
  const diagnostics = ran?.files.includes(file) ? ran.result.diagnostics : undefined;
  useEffect(() => {
    if (!view.current || !diagnostics) return;
    const { state } = view.current;
    const own = diagnostics.filter((diagnostic) => diagnostic.file === file.name);
    view.current.dispatch(setDiagnostics(state, underlines(state.doc, own)));
  }, [diagnostics, file.name]);

  const place = placeToShow.value;
  useEffect(() => {
    if (!view.current || place?.fileId !== file.id) return;
    const anchor = offsetOf(view.current.state.doc, place.line, place.column);
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.current.focus();
  }, [place, file.id]);

  return <div class="editor" ref={parent} hidden={hidden} />;
}
