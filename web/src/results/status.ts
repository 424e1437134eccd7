import type { PodStatus } from "schedlab";
import type { Tone } from "../components/Badge";

/** In the order of the summary. */
export const STATUS_TONES: Record<PodStatus, Tone> = {
  Scheduled: "good",
  Unschedulable: "warning",
  Gated: "neutral",
  Ignored: "neutral",
  Preempted: "neutral",
  Evicted: "neutral",
  Deleted: "neutral",
  Rejected: "error",
  Error: "error",
};
