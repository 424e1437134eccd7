import { computed } from "@preact/signals";
import { FolderOpen, History, LayoutGrid } from "lucide-preact";
import { useState } from "preact/hooks";
import { lazy } from "../components/lazy";
import { ShareButton } from "../share/ShareButton";
import { openDraftId, saving, storageFault } from "../state/drafts";
import { title } from "../state/project";
import { ThemeButton } from "./ThemeButton";

const TAGLINE = "Where kube-scheduler puts pods, and why. Edit anything: it all runs in your browser.";

const DIALOGS = [
  { label: "Examples", Icon: LayoutGrid, Content: lazy(async () => (await import("./Gallery")).Gallery) },
  {
    label: "Open",
    Icon: FolderOpen,
    Content: lazy(async () => (await import("../input/OpenDialog")).OpenDialog),
  },
  { label: "Drafts", Icon: History, Content: lazy(async () => (await import("./DraftList")).DraftList) },
];

const state = computed(() => {
  if (!openDraftId.value) return TAGLINE;
  return storageFault.value ? "Not saved" : saving.value ? "Saving" : "Saved";
});

export function Masthead() {
  const [open, setOpen] = useState<(typeof DIALOGS)[number]>();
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
