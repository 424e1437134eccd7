import { computed } from "@preact/signals";
import { Ellipsis, List, Paperclip, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { ToneIcon } from "../components/Badge";
import { Dialog } from "../components/Dialog";
import { download } from "../components/download";
import { FilterField } from "../components/FilterField";
import { Menu } from "../components/Menu";
import { Tabs } from "../components/Tabs";
import { countOf } from "../format";
import { diagnostics } from "../state/diagnostics";
import { isBlank, type OpenFile } from "../state/draft";
import { addEmptyFile, moveToFront, removeFile, renameFile } from "../state/files";
import { activeFile, fileNamed, files, showFile } from "../state/project";
import { HistoryButtons } from "./HistoryButtons";

/** More than an example has may not fit in the strip, and get a list. */
const MAX_UNLISTED = 4;

const faulty = computed(
  () => new Set(diagnostics.value.map(({ severity, file }) => severity === "error" && file)),
);

function FileName({ file }: { file: OpenFile }) {
  return (
    <>
      {file.content instanceof Blob && <Paperclip />}
      <span class="keeps-end" title={file.name}>
        <bdi>{file.name}</bdi>
      </span>
      {faulty.value.has(file.name) && <ToneIcon tone="error" label="has errors" />}
    </>
  );
}

export function FileTabs() {
  const [dialog, setDialog] = useState<"rename" | "list">();
  const close = () => setDialog(undefined);
  const active = activeFile.value;
  const tabs = files.value.map((file) => ({
    id: file.id,
    dim: isBlank(file),
    label: <FileName file={file} />,
  }));
  return (
    <div class="bar">
      {tabs.length > MAX_UNLISTED && (
        <button
          type="button"
          class="quiet"
          aria-label={`All ${tabs.length} files`}
          title="All files"
          onClick={() => setDialog("list")}
        >
          <List />
          {tabs.length}
        </button>
      )}
      <Tabs label="Files" panel="file" tabs={tabs} chosen={active?.id} onChoose={showFile} />
      <button type="button" class="quiet icon" aria-label="New file" title="New file" onClick={addEmptyFile}>
        <Plus />
      </button>
      <span class="grow" />
      <HistoryButtons />
      {active && (
        <Menu
          name="File actions"
          label={<Ellipsis />}
          items={[
            { label: "Rename", run: () => setDialog("rename") },
            { label: "Move to the front", run: () => moveToFront(active) },
            { label: "Download", run: () => download(active.name, new Blob([active.content])) },
            { label: "Remove", run: () => removeFile(active) },
          ]}
        />
      )}
      {dialog === "rename" && active && <Rename file={active} onClose={close} />}
      {dialog === "list" && <FileList onClose={close} />}
    </div>
  );
}

function FileList({ onClose }: { onClose: () => void }) {
  const [query, setQuery] = useState("");
  const matching = files.value.filter(({ name }) => name.toLowerCase().includes(query));
  function choose(file: OpenFile | undefined) {
    if (!file) return;
    showFile(file.id);
    onClose();
  }
  function submit(event: Event) {
    event.preventDefault();
    choose(matching[0]);
  }
  return (
    <Dialog title={countOf(files.value.length, "file")} onClose={onClose}>
      <form class="toolbar" onSubmit={submit}>
        <FilterField noun="files" placeholder="Filter by name" onFilter={setQuery} />
      </form>
      {matching.length === 0 && <p class="empty">No file matches.</p>}
      <ul class="file-list">
        {matching.map((file) => (
          <li key={file.id}>
            <button
              type="button"
              class="quiet"
              aria-pressed={file === activeFile.value}
              onClick={() => choose(file)}
            >
              <FileName file={file} />
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Rename({ file, onClose }: { file: OpenFile; onClose: () => void }) {
  const [name, setName] = useState(file.name);
  const taken = name !== file.name && fileNamed(name) !== undefined;
  function submit(event: Event) {
    event.preventDefault();
    if (name !== file.name) renameFile(file, name);
    onClose();
  }
  return (
    <Dialog title="Rename the file" onClose={onClose}>
      <form class="toolbar" onSubmit={submit}>
        <input
          class="grow"
          aria-label="Name"
          required
          autofocus
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit" class="primary" disabled={taken}>
          {taken ? "That name is taken" : "Rename"}
        </button>
      </form>
    </Dialog>
  );
}
