import { useEffect, useState } from "preact/hooks";
import { Scroller } from "../components/Scroller";
import { formatBytes } from "../format";
import { useAnswer } from "../state/answers";
import type { OpenFile } from "../state/draft";
import { input, placeToShow } from "../state/project";
import { Listing } from "./Listing";

/** Shows the start of a trace that is too large for the editor, or the rows around a diagnostic's. */
export function AttachedTrace({ file, bytes }: { file: OpenFile; bytes: number }) {
  const [line, setLine] = useState<number>();
  const rows = useAnswer((api) => api.rows(input.value, file.name, line ?? 1), [file, line]).value;

  const wanted = placeToShow.value;
  useEffect(() => {
    if (wanted?.fileId !== file.id) return;
    placeToShow.value = undefined;
    setLine(wanted.line);
  }, [wanted]);

  return (
    <div class="attachment">
      <div class="attachment-head">
        <h2>
          {file.name} is attached <span class="hint">{formatBytes(bytes)}</span>
        </h2>
        <p class="hint">
          These are some of its rows. To change it, edit it elsewhere and drop it here again.{" "}
          {rows && rows.firstLine > 1 && (
            <button type="button" class="link" onClick={() => setLine(undefined)}>
              Show its header
            </button>
          )}
        </p>
      </div>
      <Scroller label="Rows">
        {rows ? <Listing {...rows} marked={line} /> : <p class="empty">Reading it…</p>}
      </Scroller>
    </div>
  );
}
