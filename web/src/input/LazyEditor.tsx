// The editor is a sixth of all that the page fetches. It waits for the first result, unless the user reaches for it.

import { computed, signal } from "@preact/signals";
import { lazy } from "../components/lazy";
import type { OpenFile } from "../state/draft";
import { fault, findings, running } from "../state/outcome";
import { Listing } from "./Listing";

const MAX_LINES = 100;

const reachedFor = signal(false);
const isDue = computed(() =>
  Boolean(reachedFor.value || findings.value || fault.value || running.value?.progress),
);

function reach() {
  reachedFor.value = true;
}

function Preview({ file }: { file: OpenFile }) {
  return (
    <div class="editor preview" onPointerDown={reach}>
      <Listing lines={String(file.content).split("\n", MAX_LINES)} firstLine={1} />
    </div>
  );
}

export const Editor = lazy(async () => (await import("../editor/Editor")).Editor, {
  isDue,
  Meanwhile: Preview,
});
