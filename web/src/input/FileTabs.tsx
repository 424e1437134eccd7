import { activeFile, closeFile, files, isEdited, newFile, type OpenFile, showFile } from "../state/files";

function close(file: OpenFile) {
  if (!isEdited(file) || confirm(`Discard your edits to ${file.name}?`)) closeFile(file);
}

export function FileTabs() {
  return (
    <nav class="tabs" aria-label="Files">
      {files.value.map((file) => (
        <span key={file.id} class={file === activeFile.value ? "tab active" : "tab"}>
          <button type="button" aria-current={file === activeFile.value} onClick={() => showFile(file)}>
            {file.name}
          </button>
          <button type="button" class="icon" aria-label={`Close ${file.name}`} onClick={() => close(file)}>
            ×
          </button>
        </span>
      ))}
      <button type="button" class="icon" aria-label="New file" title="New file" onClick={newFile}>
        +
      </button>
    </nav>
  );
}
