import { useMemo } from "preact/hooks";
import type { ClusterView, PodResult } from "schedlab";
import { ToneIcon } from "../components/Badge";
import { Capped } from "../components/Capped";
import { isRunning, isWaiting, keyOf } from "../engine/subject";
import { formatNumber } from "../format";
import { isSelected, select } from "../state/selection";
import { colourOf } from "./model";
import { PodChip, withoutHash } from "./PodChip";

/** The pods that wait, and those that were refused or removed. */
export function Unplaced({ cluster, decided }: { cluster: ClusterView; decided: PodResult[] }) {
  const { pending } = cluster;
  const gone = useMemo(
    () => decided.filter((pod) => !isRunning(pod) && !isWaiting(pod) && pod.status !== "Deleted"),
    [decided],
  );
  return (
    <div class="unplaced">
      <div class="group-head">
        <h2>Pending</h2>
        <span class="hint">{formatNumber(pending.total)}</span>
      </div>
      <div class={pending.total > 0 ? "tray waiting" : "tray"}>
        {pending.total === 0 && (
          <p class="hint">
            <ToneIcon tone="good" /> No pod waits
          </p>
        )}
        <Capped items={pending.first} total={pending.total} cap={6} noun="Pending pods">
          {(shown) => (
            <ul aria-label="Pending pods">
              {shown.map((pod) => (
                <li key={keyOf(pod)}>
                  <PodChip pod={pod} named />
                </li>
              ))}
            </ul>
          )}
        </Capped>
      </div>
      {gone.length > 0 && (
        <>
          <div class="group-head">
            <h2>Refused or removed</h2>
            <span class="hint">{formatNumber(gone.length)}</span>
          </div>
          <Capped items={gone} cap={4} noun="removed pods">
            {(shown) => (
              <ul aria-label="Refused or removed pods">
                {shown.map((pod, i) => (
                  <Gone key={i} pod={pod} />
                ))}
              </ul>
            )}
          </Capped>
        </>
      )}
    </div>
  );
}

function Gone({ pod }: { pod: PodResult }) {
  const id = keyOf(pod);
  return (
    <li>
      <button
        type="button"
        class="chip"
        style={{ "--colour": colourOf(`${pod.namespace}/${pod.workload ?? `pod/${pod.name}`}`) }}
        title={id}
        aria-pressed={isSelected("pod", id)}
        onClick={() => select({ kind: "pod", id })}
      >
        <span>{withoutHash(pod.name, pod.workload ?? "")}</span>{" "}
        <small>{pod.status === "Scheduled" ? pod.kubelet?.reason : pod.status}</small>
      </button>
    </li>
  );
}
