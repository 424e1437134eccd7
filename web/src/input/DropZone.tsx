import { useEffect, useState } from "preact/hooks";
import { MAX_EDITED_BYTES } from "../state/content";
import { importFiles, importText } from "../state/importing";
import { sourceOf, sourcesOfDrop } from "../state/reading";

function drop(transfer: DataTransfer) {
  document.querySelector("dialog")?.close();
  importFiles((signal) => sourcesOfDrop(transfer, signal));
}

/** A field keeps what is pasted into it, but the editor not what is too large for it. */
function paste(event: ClipboardEvent) {
  const target = event.target as Element;
  const text = event.clipboardData?.getData("text") ?? "";
  const files = [...(event.clipboardData?.files ?? [])];
  if (target.closest("input, textarea, dialog")) return;
  if (target.closest(".cm-editor") && text.length <= MAX_EDITED_BYTES) return;
  if (files.length > 0) importFiles(() => files.map(sourceOf));
  else if (text.trim() !== "") importText(text);
}

/** Opens what is dropped or pasted anywhere on the page. */
export function DropZone() {
  // Entering a child is reported before leaving its parent, so this is 0 only outside the page.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const on = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      act?: (transfer: DataTransfer) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      addEventListener(type, listener, { signal });
    };
    on("dragenter", () => setDepth((n) => n + 1));
    on("dragleave", () => setDepth((n) => Math.max(n - 1, 0)));
    on("dragover");
    on("drop", (transfer) => {
      setDepth(0);
      drop(transfer);
    });
    // Before the editor, whose change may take the target out of the page.
    addEventListener("paste", paste, { signal, capture: true });
    return () => listening.abort();
  }, []);

  return depth > 0 ? <div class="drop-zone">Drop files or folders. They stay on this computer.</div> : null;
}
