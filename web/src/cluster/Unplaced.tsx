import { useMemo, useState } from "preact/hooks";
import type { ClusterView, Moment, PodResult, Waiting } from "schedlab";
import { ToneIcon } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Ref } from "../components/Ref";
import { isRunning, isWaiting, keyOf } from "../engine/subject";
import { countOf, formatNumber } from "../format";
import { useAnswer } from "../state/answers";
import { isSelected, select } from "../state/selection";
import { colourOf, ownerId } from "./model";
import { PodChip, withoutHash } from "./PodChip";

interface Props {
  cluster: ClusterView;
  moment: Moment;
  /** The result's pods, if this is the cluster after a step. */
  decided?: PodResult[];
}

const ROUTINE = new Set<PodResult["status"]>(["Deleted", "Succeeded"]);

/** The pods that wait, by workload and cause, and those that were refused or removed. */
export function Unplaced({ cluster: { pending, waiting }, moment, decided }: Props) {
  const gone = useMemo(
    () => decided?.filter((pod) => !isRunning(pod) && !isWaiting(pod) && !ROUTINE.has(pod.status)) ?? [],
    [decided],
  );
  return (
    <>
      <div class="group-head">
        <h2>Pending</h2>
        <span class="hint">
          {pending > 0 ? (
            countOf(pending, "pod")
          ) : (
            <>
              <ToneIcon tone="good" /> No pod waits
            </>
          )}
        </span>
      </div>
      {pending > 0 && (
        <div class="tray">
          <Capped items={waiting} cap={4} noun="groups of Pending pods">
            {(shown) => (
              <ul aria-label="Why pods wait">
                {shown.map((group, at) => (
                  <Group key={at} group={group} at={at} moment={moment} />
                ))}
              </ul>
            )}
          </Capped>
        </div>
      )}
      {gone.length > 0 && (
        <>
          <div class="group-head">
            <h2>Refused or removed</h2>
            <span class="hint">{countOf(gone.length, "pod")}</span>
          </div>
          <Capped items={gone} cap={4} noun="removed pods">
            {(shown) => (
              <ul class="chips" aria-label="Refused or removed pods">
                {shown.map((pod, i) => (
                  <Gone key={i} pod={pod} />
                ))}
              </ul>
            )}
          </Capped>
        </>
      )}
    </>
  );
}

const FIRST_PODS = 3;

function Group({ group, at, moment }: { group: Waiting; at: number; moment: Moment }) {
  const { message, gist, pods } = group;
  const [limit, setLimit] = useState(FIRST_PODS);
  const isLong = Math.min(limit, pods.total) > pods.first.length;
  const asked = useAnswer(isLong ? (api) => api.pods(moment, { waiting: at, limit }) : undefined, [
    pods,
    limit,
  ]);
  const shown = (asked.value ?? pods).first.slice(0, limit);
  const [first] = pods.first;
  const rest = pods.total - shown.length;
  return (
    <li class="waiting">
      <div class="chips">
        {first && !first.owner.startsWith("pod/") && (
          <span class="owner">
            <strong>{formatNumber(pods.total)}</strong> of <Ref kind="workload" id={ownerId(first)} />
          </span>
        )}
        <ul class="chips" aria-label="Pending pods">
          {shown.map((pod) => (
            <li key={keyOf(pod)}>
              <PodChip pod={pod} named />
            </li>
          ))}
        </ul>
        {rest > 0 && (
          <button type="button" class="link" onClick={() => setLimit(Math.max(limit * 4, 50))}>
            {formatNumber(rest)} more
          </button>
        )}
      </div>
      <p class="cause" title={message}>
        {gist || "Not tried yet"}
      </p>
    </li>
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
