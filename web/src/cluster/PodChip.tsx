import type { PodView } from "schedlab";
import { keyOf } from "../engine/subject";
import { formatAmount } from "../format";
import { isSelected, select } from "../state/selection";
import { colourOf, ownerId } from "./model";

/** Without its name it shows its workload's first letters, so that colour is not all that tells them apart. */
export function PodChip({ pod, named }: { pod: PodView; named: boolean }) {
  const owner = ownerId(pod);
  const id = keyOf(pod);
  const classes = [
    "chip",
    !named && "small",
    pod.terminating && "gone",
    isSelected("workload", owner) && "related",
  ];
  const shown = named ? withoutHash(pod.name, pod.owner) : pod.name.slice(0, 2);
  const label = id + (pod.terminating ? " (terminating)" : "");
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(" ")}
      style={{ "--colour": colourOf(owner) }}
      aria-label={shown === pod.name ? label : `${shown} ${label}`}
      aria-pressed={isSelected("pod", id)}
      title={`${label}\ncpu ${formatAmount("cpu", pod.cpu)}, memory ${formatAmount("memory", pod.memory)}`}
      onClick={() => select({ kind: "pod", id })}
    >
      <span>{shown}</span>
    </button>
  );
}

export const withoutHash = (name: string, owner: string) =>
  owner.startsWith("deployment/") ? name.replace(/-\w+-(\w+)$/, "…$1") : name;
