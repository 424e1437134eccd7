import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Input } from "../engine/input";
import { diagnostics } from "../state/diagnostics";
import type { OpenFile } from "../state/draft";
import { labFindings } from "../state/lab";
import { findings } from "../state/outcome";
import { placeToShow } from "../state/project";
import { scrollToCursor, view } from "./buffers";
import { markLines } from "./marks";
import { offsetOf, skippedKinds, underlines } from "./underlines";

export function Editor({ file }: { file: OpenFile }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    parent.current?.append(view.dom);
    scrollToCursor();
  }, []);

  // Until the run and the lab have seen this very text, the old underlines stay and move with the edits.
  const found = findings.value;
  const ofLab = labFindings.value;
  useEffect(() => {
    const { doc } = view.state;
    const content = doc.toString();
    const hasSeen = ({ input }: { input: Input }) =>
      input.files.some((one) => one.name === file.name && one.content === content);
    if (!found || !hasSeen(found) || (ofLab && !hasSeen(ofLab))) return;
    const own = diagnostics.value.filter((diagnostic) => diagnostic.file === file.name);
    view.dispatch(
      setDiagnostics(view.state, [...underlines(doc, own), ...skippedKinds(content, found.skipped)]),
    );
  }, [found, ofLab, file.id, file.name]);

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

  return (
    <div class="editor" ref={parent}>
      <p id="editor-keys" class="hint keys">
        Tab indents. To leave the editor, press Esc and then Tab.
      </p>
    </div>
  );
}
