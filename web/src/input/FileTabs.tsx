import { Ellipsis, Paperclip, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { ToneIcon } from "../components/Badge";
import { Dialog } from "../components/Dialog";
import { Menu } from "../components/Menu";
import { Tabs } from "../components/Tabs";
import { toast } from "../components/toast";
import { findings } from "../state/outcome";
import {
  activeFile,
  addFile,
  changeFile,
  fileNamed,
  files,
  isBlank,
  type OpenFile,
  removeFile,
  showFile,
} from "../state/project";
import { HistoryButtons } from "./LazyEditor";

function close(file: OpenFile) {
  const at = files.value.indexOf(file);
  removeFile(file.id);
  toast(`Removed ${file.name}`, () => addFile(file.name, file.content, at));
}

function download({ name, content }: OpenFile) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function moveToFront(file: OpenFile) {
  files.value = [file, ...files.value.filter((other) => other !== file)];
}

export function FileTabs() {
  const [renaming, setRenaming] = useState(false);
  const active = activeFile.value;
  const faulty = new Set(
    findings.value?.diagnostics.map(({ severity, file }) => severity === "error" && file),
  );
  const tabs = files.value.map((file) => ({
    id: file.id,
    dim: isBlank(file),
    label: (
      <>
        {file.content instanceof Blob && <Paperclip />}
        {file.name}
        {faulty.has(file.name) && <ToneIcon tone="error" label="has errors" />}
      </>
    ),
  }));
  return (
    <div class="bar">
      <Tabs label="Files" panel="file" tabs={tabs} chosen={active?.id} onChoose={showFile} />
      <button
        type="button"
        class="quiet icon"
        aria-label="New file"
        title="New file"
        onClick={() => addFile("untitled.yaml", "")}
      >
        <Plus />
      </button>
      <span class="grow" />
      {active && <HistoryButtons file={active} />}
      {active && (
        <Menu
          name="File actions"
          label={<Ellipsis />}
          items={[
            { label: "Rename", run: () => setRenaming(true) },
            { label: "Move to the front", run: () => moveToFront(active) },
            { label: "Download", run: () => download(active) },
            { label: "Remove", run: () => close(active) },
          ]}
        />
      )}
      {renaming && active && <Rename file={active} onClose={() => setRenaming(false)} />}
    </div>
  );
}

function Rename({ file, onClose }: { file: OpenFile; onClose: () => void }) {
  const [name, setName] = useState(file.name);
  const taken = name !== file.name && fileNamed(name) !== undefined;
  function submit(event: Event) {
    event.preventDefault();
    changeFile(file.id, { name });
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
