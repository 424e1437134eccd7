import { FolderOpen, History, LayoutGrid } from "lucide-preact";
import { useState } from "preact/hooks";
import { OpenDialog } from "../input/OpenDialog";
import { ShareButton } from "../share/ShareButton";
import { openDraftId, saving, storageFault } from "../state/drafts";
import { title } from "../state/project";
import { DraftList } from "./DraftList";
import { Gallery } from "./Gallery";
import { ThemeButton } from "./ThemeButton";

const TAGLINE = "Where kube-scheduler puts pods, and why. Edit anything: it all runs in your browser.";

const DIALOGS = [
  { label: "Examples", Icon: LayoutGrid, Content: Gallery },
  { label: "Open", Icon: FolderOpen, Content: OpenDialog },
  { label: "Drafts", Icon: History, Content: DraftList },
];

export function Masthead() {
  const [open, setOpen] = useState<(typeof DIALOGS)[number]>();
  const state = !openDraftId.value
    ? TAGLINE
    : storageFault.value
      ? "Not saved"
      : saving.value
        ? "Saving"
        : "Saved";
  return (
    <header class="masthead">
      <h1>
        <img src="./icon.svg" alt="" width="22" height="22" />
        <span>schedlab</span>
      </h1>
      <div class="draft-title">
        <input
          aria-label="Title"
          value={title.value}
          placeholder="Untitled"
          onInput={(event) => {
            title.value = event.currentTarget.value;
          }}
        />
        <span class="hint">{state}</span>
      </div>
      <div class="masthead-actions">
        {DIALOGS.map((dialog) => (
          <button key={dialog.label} type="button" class="quiet" onClick={() => setOpen(dialog)}>
            <dialog.Icon />
            <span>{dialog.label}</span>
          </button>
        ))}
        <ThemeButton />
        <ShareButton />
      </div>
      {open && <open.Content onClose={() => setOpen(undefined)} />}
    </header>
  );
}
