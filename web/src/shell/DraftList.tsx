import { FileText, Paperclip, Plus, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Badge } from "../components/Badge";
import { Dialog } from "../components/Dialog";
import { Notice } from "../components/Notice";
import { formatSome } from "../format";
import {
  deleteDraft,
  drafts,
  openDraft,
  openDraftId,
  openEmpty,
  putDraft,
  refreshDrafts,
} from "../state/drafts";
import { isBlank } from "../state/project";
import type { Draft } from "../state/storage";

const formatDate = (time: number) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
const titleOf = (draft: Draft) => draft.title || "Untitled";

export function DraftList({ onClose }: { onClose: () => void }) {
  const [deleted, setDeleted] = useState<Draft>();
  useEffect(() => void refreshDrafts(), []);
  const closingAfter = (act: () => void) => () => {
    act();
    onClose();
  };
  function restore(draft: Draft) {
    putDraft(draft);
    setDeleted(undefined);
  }
  const footer = (
    <>
      <p class="hint grow">Drafts are kept in this browser, and nowhere else.</p>
      <button type="button" onClick={closingAfter(openEmpty)}>
        <Plus /> New draft
      </button>
    </>
  );
  return (
    <Dialog title="Drafts" onClose={onClose} footer={footer}>
      {deleted && (
        <Notice tone="neutral" action={{ label: "Undo", run: () => restore(deleted) }}>
          Deleted {titleOf(deleted)}.
        </Notice>
      )}
      {drafts.value.length === 0 && <p class="empty">Whatever you edit or open is saved here.</p>}
      <ul class="drafts">
        {drafts.value.map((draft) => (
          <li key={draft.id}>
            <button type="button" class="quiet" onClick={closingAfter(() => openDraft(draft))}>
              {draft.files.some(({ content }) => content instanceof Blob) ? (
                <Paperclip class="kind" />
              ) : (
                <FileText class="kind" />
              )}
              <strong>
                {titleOf(draft)} {draft.id === openDraftId.value && <Badge tone="neutral">Open</Badge>}
              </strong>
              <span class="hint">
                {formatDate(draft.saved)} ·{" "}
                {formatSome(
                  draft.files.filter((file) => !isBlank(file)).map(({ name }) => name),
                  3,
                )}
              </span>
            </button>
            <button
              type="button"
              class="quiet icon"
              aria-label={`Delete ${titleOf(draft)}`}
              onClick={() => {
                deleteDraft(draft);
                setDeleted(draft);
              }}
            >
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
