import type { Result } from "schedlab";
import { Badge } from "../components/Badge";
import { countOf, formatNumber } from "../format";
import { STATUS_TONES } from "./status";

export function Summary({ result }: { result: Result }) {
  const { pods, diagnostics } = result;
  const byStatus = Object.groupBy(pods, (pod): string => pod.status);
  const refused = pods.filter(({ kubelet }) => kubelet?.admitted === false).length;
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  return (
    <div class="summary">
      <div role="status">
        <h2>
          {pods.length === 0
            ? "No pods to schedule"
            : `${formatNumber(byStatus.Scheduled?.length ?? 0)} of ${countOf(pods.length, "pod")} scheduled`}
        </h2>
        {errors > 0 && (
          <p class="notice error">
            The input has {countOf(errors, "error")}. What was refused is missing from this result.
          </p>
        )}
      </div>
      <p class="facts">
        {Object.entries(STATUS_TONES).map(([status, tone]) => {
          const count = byStatus[status]?.length;
          return (
            count && (
              <Badge key={status} tone={tone}>
                {formatNumber(count)} {status}
              </Badge>
            )
          );
        })}
        {refused > 0 && <Badge tone="error">{formatNumber(refused)} refused by the kubelet</Badge>}
        <span class="release">
          Kubernetes {result.kubernetes} · seed {result.seed}
          {result.legacy && " · legacy"}
        </span>
      </p>
      {pods.length === 0 && errors === 0 && (
        <p class="hint">Pods that are already on a node are not listed. Add a Pod to see where it goes.</p>
      )}
      <Skipped kinds={Object.entries(result.skipped)} />
    </div>
  );
}

function Skipped({ kinds }: { kinds: [string, number][] }) {
  if (kinds.length === 0) return null;
  const total = kinds.reduce((sum, [, count]) => sum + count, 0);
  return (
    <details class="hint">
      <summary>Skipped {countOf(total, "object")} of kinds that do not affect scheduling</summary>
      {kinds.map(([kind, count]) => `${formatNumber(count)} ${kind}`).join(", ")}
    </details>
  );
}
