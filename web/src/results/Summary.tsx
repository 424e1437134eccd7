import { useMemo } from "preact/hooks";
import { type Tone, ToneIcon } from "../components/Badge";
import { isRefused, isShort } from "../engine/subject";
import { countOf, formatNumber } from "../format";
import type { Outcome } from "../state/outcome";
import { inView } from "../state/selection";

function summarize({ result, cluster }: Outcome): [Tone, string][] {
  if (!cluster) return [["error", "Nothing scheduled"]];
  const { placed } = cluster;
  const refused = result.pods.filter(isRefused).length;
  const unprepared = result.pods.filter((pod) => pod.awaitsDevices).length;
  const unattached = result.pods.filter((pod) => pod.attachError).length - unprepared;
  const failed = result.steps?.filter((step) => step.failed).length ?? 0;
  const short = result.workloads?.filter(isShort).length ?? 0;
  const pending = cluster.pending;
  const parts: [Tone, string][] = [[placed > 0 ? "good" : "neutral", `${formatNumber(placed)} placed`]];
  if (pending > 0) parts.push(["warning", `${formatNumber(pending)} Pending`]);
  else if (short > 0) parts.push(["warning", `${countOf(short, "workload")} short`]);
  if (unattached > 0) parts.push(["warning", `${formatNumber(unattached)} waiting for a disk`]);
  if (unprepared > 0) parts.push(["warning", `${formatNumber(unprepared)} waiting for devices`]);
  if (refused > 0) parts.push(["error", `${formatNumber(refused)} refused`]);
  if (failed > 0) parts.push(["error", `${countOf(failed, "step")} failed`]);
  return parts;
}

/** How things stand after the chosen step, in a few words. */
export function Summary() {
  const shown = inView.value;
  const parts = useMemo(() => (shown ? summarize(shown) : []), [shown]);
  return (
    <p class="summary" role="status" aria-label="Summary">
      {parts.map(([tone, text]) => (
        <span key={text}>
          <ToneIcon tone={tone} />
          {text}{" "}
        </span>
      ))}
    </p>
  );
}
