import { useEffect, useState } from "preact/hooks";
import { openFiles } from "../state/files";

/** Opens the files that are dropped anywhere on the page. */
export function DropZone() {
  // Entering a child is reported before leaving its parent, so this is 0 only outside the page.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", act?: (files: FileList) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act?.(event.dataTransfer.files);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragenter", () => setDepth((n) => n + 1));
    on("dragleave", () => setDepth((n) => Math.max(n - 1, 0)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      openFiles([...files]);
    });
    return () => listening.abort();
  }, []);

  return depth > 0 ? <div class="drop-zone">Drop YAML or JSON files. They stay on this computer.</div> : null;
}
