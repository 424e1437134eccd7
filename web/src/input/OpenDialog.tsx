import { FileUp, FolderOpen, Import } from "lucide-preact";
import { useRef } from "preact/hooks";
import { CopyButton } from "../components/CopyButton";
import { Dialog } from "../components/Dialog";
import { DUMP_COMMAND } from "../kinds.generated";
import { importFiles, importText } from "../state/importing";
import { sourceOf } from "../state/reading";

const DUMP = `${DUMP_COMMAND} > dump.json`;

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const fileChooser = useRef<HTMLInputElement>(null);
  const folderChooser = useRef<HTMLInputElement>(null);

  function open(event: Event) {
    importFiles(() => [...((event.currentTarget as HTMLInputElement).files ?? [])].map(sourceOf));
    onClose();
  }

  function paste(event: ClipboardEvent) {
    event.preventDefault();
    importText(event.clipboardData?.getData("text") ?? "");
    onClose();
  }

  return (
    <Dialog title="Open your own" onClose={onClose}>
      <div class="open-target">
        <Import />
        <p>Drop YAML, JSON or a trace in CSV anywhere on the page. It never leaves this computer.</p>
        <div class="toolbar">
          <button type="button" class="primary" autofocus onClick={() => fileChooser.current?.click()}>
            <FileUp /> Choose files
          </button>
          <button type="button" onClick={() => folderChooser.current?.click()}>
            <FolderOpen /> Choose a folder
          </button>
          <input aria-label="Paste here" placeholder="or paste here" onPaste={paste} />
        </div>
        <input ref={fileChooser} type="file" multiple hidden onChange={open} />
        <input ref={folderChooser} type="file" {...{ webkitdirectory: true }} hidden onChange={open} />
      </div>
      <h3>From a running cluster</h3>
      <p class="hint">
        Run <code>schedlab dump dump.json</code>, or without schedlab:
      </p>
      <pre class="code">{DUMP.split(/(?<=,)/).map((part) => [part, <wbr key={part} />])}</pre>
      <div class="toolbar">
        <p class="hint grow">
          A dump starts its own draft, or replaces an older dump. Other files try changes on it, as kubectl
          apply would.
        </p>
        <CopyButton text={DUMP} />
      </div>
    </Dialog>
  );
}
