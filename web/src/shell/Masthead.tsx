import { computed } from "@preact/signals";
import { FolderOpen, History, LayoutGrid } from "lucide-preact";
import { useState } from "preact/hooks";
import { lazy } from "../components/lazy";
import { setTo } from "../components/setTo";
import { ShareButton } from "../share/ShareButton";
import { keeper } from "../state/drafts";
import type { Standing } from "../state/keeper";
import { draft } from "../state/project";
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

const STANDINGS: Record<Standing, string> = {
  untouched: TAGLINE,
  saving: "Saving",
  saved: "Saved",
  failed: "Not saved",
  superseded: "Changed in another tab",
  deleted: "Deleted in another tab",
};

const state = computed(() => STANDINGS[keeper.value.standing.value]);

export function Masthead() {
  const [open, setOpen] = useState<(typeof DIALOGS)[number]>();
  const { title } = draft.value;
  return (
    <header class="masthead">
      <h1>
        <img src="./icon.svg" alt="" width="22" height="22" />
        <span>schedlab</span>
      </h1>
      <div class="draft-title">
        <input aria-label="Title" value={title.value} placeholder="Untitled" onInput={setTo(title)} />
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
