import { computed } from "@preact/signals";
import type { Diagnostic } from "schedlab";
import { labFindings } from "./lab";
import { findings } from "./outcome";

/** The result pane says these, with a way forward. */
const SAID_IN_VIEW = new Set(["load-not-played", "no-load"]);

const keyOf = ({ file, line, column, message }: Diagnostic) => JSON.stringify([file, line, column, message]);

/** What the editor lists and underlines: the run's, and those that only the lab finds. */
export const diagnostics = computed(() => {
  const ofRun = findings.value?.diagnostics ?? [];
  const known = new Set(ofRun.map(keyOf));
  const ofLab = labFindings.value?.diagnostics.filter((one) => !known.has(keyOf(one))) ?? [];
  return [...ofRun, ...ofLab].filter(({ code }) => !SAID_IN_VIEW.has(code));
});
