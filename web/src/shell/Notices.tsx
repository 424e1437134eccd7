import { Delayed } from "../components/Delayed";
import { Notice } from "../components/Notice";
import { Prose } from "../components/Prose";
import { formatNumber } from "../format";
import { keeper, listDrafts, openDraft, unreadable } from "../state/drafts";
import { readings } from "../state/importing";

/** What has become of the user's files. It is above both panes, so that a phone shows it with either. */
export function Notices() {
  const dismiss = () => {
    unreadable.value = [];
  };
  return (
    <section aria-label="Notices" aria-live="polite">
      <Standing />
      {[...readings.value].map(([reading, { done, total, path }], i) => (
        <Delayed key={i}>
          <Notice tone="neutral" action={{ label: "Cancel", run: () => reading.abort() }}>
            <label class="working">
              <progress key={total > 1} {...(total > 1 && { value: done, max: total })} />
              <span>
                Reading {total > 1 && `${formatNumber(done + 1)} of ${formatNumber(total)}: `}
                {path}
              </span>
            </label>
          </Notice>
        </Delayed>
      ))}
      {unreadable.value.length > 0 && (
        <Notice tone="error" action={{ label: "Dismiss", run: dismiss }}>
          <Prose text={unreadable.value.join(" ")} />
        </Notice>
      )}
    </section>
  );
}

function Standing() {
  const own = keeper.value;
  const { standing, fault, forkedFrom, draft } = own;
  const save = () => own.save();
  const dismiss = () => {
    forkedFrom.value = undefined;
  };
  async function openNewer() {
    const newer = (await listDrafts()).find(({ id }) => id === own.id.value);
    if (newer) openDraft(newer);
  }
  return (
    <>
      {standing.value === "failed" && (
        <Notice tone="warning" action={{ label: "Try again", run: save }}>
          This browser did not save the draft. {fault.value}
        </Notice>
      )}
      {standing.value === "superseded" && (
        <Notice tone="warning" action={{ label: "Show the newer version", run: openNewer }}>
          Another tab has changed this draft. An edit here starts a copy, and both are kept.
        </Notice>
      )}
      {standing.value === "deleted" && (
        <Notice tone="warning" action={{ label: "Keep it", run: save }}>
          Another tab has deleted this draft. An edit here saves it again.
        </Notice>
      )}
      {forkedFrom.value !== undefined && (
        <Notice tone="neutral" action={{ label: "Dismiss", run: dismiss }}>
          Another tab had changed “{forkedFrom.value}”, so this version goes on as “{draft.title.value}”. Both
          are under Drafts.
        </Notice>
      )}
    </>
  );
}
