import { FileText, Paperclip, Plus, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { ActionButton } from "../components/ActionButton";
import { Badge } from "../components/Badge";
import { Dialog } from "../components/Dialog";
import { Notice } from "../components/Notice";
import { formatSome } from "../format";
import { isBlank } from "../state/draft";
import { deleteDraft, keeper, listDrafts, openDraft, openEmpty } from "../state/drafts";
import { storeChanges } from "../state/keeper";
import type { StoredDraft } from "../state/storage";

const formatDate = (time: number) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
const titleOf = (draft: StoredDraft) => draft.title || "Untitled";

export function DraftList({ onClose }: { onClose: () => void }) {
  const [drafts, setDrafts] = useState<StoredDraft[]>();
  const [deleted, setDeleted] = useState<{ draft: StoredDraft; undo: () => void }[]>([]);
  useEffect(() => void listDrafts().then(setDrafts), [storeChanges.value]);
  const closingAfter = (act: () => void) => () => {
    act();
    onClose();
  };
  async function remove(draft: StoredDraft) {
    const restore = await deleteDraft(draft.id);
    const undo = () => {
      setDeleted((all) => all.filter((one) => one.undo !== undo));
      restore();
    };
    setDeleted((all) => [...all, { draft, undo }]);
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
      {deleted.map(({ draft, undo }) => (
        <Notice key={draft.id} tone="neutral" action={{ label: "Undo", run: undo }}>
          Deleted {titleOf(draft)}.
        </Notice>
      ))}
      {drafts?.length === 0 && <p class="empty">Whatever you edit or open is saved here.</p>}
      <ul class="drafts">
        {drafts?.map((draft) => (
          <li key={draft.id}>
            <button type="button" class="quiet" onClick={closingAfter(() => openDraft(draft))}>
              {draft.files.some(({ content }) => content instanceof Blob) ? (
                <Paperclip class="kind" />
              ) : (
                <FileText class="kind" />
              )}
              <strong>
                {titleOf(draft)} {draft.id === keeper.value.id.value && <Badge tone="neutral">Open</Badge>}
              </strong>
              <span class="hint">
                {formatDate(draft.saved)} ·{" "}
                {formatSome(
                  draft.files.filter((file) => !isBlank(file)).map(({ name }) => name),
                  3,
                )}
              </span>
            </button>
            <ActionButton
              class="quiet icon"
              aria-label={`Delete ${titleOf(draft)}`}
              run={() => remove(draft)}
            >
              <Trash2 />
            </ActionButton>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
