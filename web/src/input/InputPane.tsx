import { computed } from "@preact/signals";
import { lazy } from "../components/lazy";
import { readings } from "../state/importing";
import { isTable } from "../state/loads";
import { activeFile } from "../state/project";
import { DiagnosticList } from "./DiagnosticList";
import { FileTabs } from "./FileTabs";
import { Editor } from "./LazyEditor";
import { RunOptions } from "./RunOptions";

const Attachment = lazy(async () => (await import("./Attachment")).Attachment);
const AttachedTrace = lazy(async () => (await import("./AttachedTrace")).AttachedTrace);

const isBusy = computed(() => readings.value.size > 0);

export function InputPane() {
  const file = activeFile.value;
  const Attached = file && isTable(file.name) ? AttachedTrace : Attachment;
  return (
    <section class="input" aria-label="Input" aria-busy={isBusy}>
      <FileTabs />
      <div id="file" class="file" role="tabpanel" aria-label={file?.name}>
        {file?.content instanceof Blob ? (
          <Attached key={file.id} file={file} bytes={file.content.size} />
        ) : (
          file && <Editor file={file} />
        )}
      </div>
      <DiagnosticList />
      <RunOptions />
    </section>
  );
}
