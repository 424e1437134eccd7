import { lazy } from "../components/lazy";
import { Notice } from "../components/Notice";
import { storageFault } from "../state/drafts";
import { unreadable } from "../state/importing";
import { activeFile } from "../state/project";
import { DiagnosticList } from "./DiagnosticList";
import { FileTabs } from "./FileTabs";
import { Editor } from "./LazyEditor";
import { RunOptions } from "./RunOptions";

const Attachment = lazy(async () => (await import("./Attachment")).Attachment);

function dismiss() {
  unreadable.value = [];
}

export function InputPane() {
  const file = activeFile.value;
  return (
    <section class="input" aria-label="Input">
      <FileTabs />
      {storageFault.value !== undefined && (
        <Notice tone="warning">
          This browser did not save the draft, so a reload will lose it. {storageFault.value}
        </Notice>
      )}
      {unreadable.value.length > 0 && (
        <Notice tone="error" action={{ label: "Dismiss", run: dismiss }}>
          {unreadable.value.join(" ")}
        </Notice>
      )}
      <div id="file" class="file" role="tabpanel" aria-label={file?.name}>
        {file?.content instanceof Blob ? (
          <Attachment key={file.id} file={file} bytes={file.content.size} />
        ) : (
          file && <Editor file={file} />
        )}
      </div>
      <DiagnosticList />
      <RunOptions />
    </section>
  );
}
