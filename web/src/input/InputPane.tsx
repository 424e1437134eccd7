import { Editor } from "../editor/Editor";
import { formatBytes } from "../format";
import { activeFile, files, newFile, unreadable } from "../state/files";
import { DiagnosticList } from "./DiagnosticList";
import { FileTabs } from "./FileTabs";

export function InputPane() {
  const active = activeFile.value;
  return (
    <section class="input" aria-label="Input">
      <FileTabs />
      {unreadable.value.map((message) => (
        <p key={message} class="notice error" role="alert">
          {message}
        </p>
      ))}
      {files.value.map(
        (file) =>
          typeof file.content === "string" && (
            <Editor key={file.id} file={file} text={file.content} hidden={file !== active} />
          ),
      )}
      {active?.content instanceof Blob && <Attachment name={active.name} bytes={active.content.size} />}
      <DiagnosticList />
    </section>
  );
}

function Attachment({ name, bytes }: { name: string; bytes: number }) {
  return (
    <div class="attachment">
      <h2>
        {name} is attached ({formatBytes(bytes)})
      </h2>
      <p>
        It is part of every run, but a file that is large or not UTF-8 is kept out of the editor. To try a
        change, write the new or changed objects in another file.
      </p>
      <button type="button" onClick={newFile}>
        Add a file
      </button>
    </div>
  );
}
