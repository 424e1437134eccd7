import type { ClusterView, PodView } from "schedlab";
import { formatAmount } from "../format";
import { isSelected, keyOf, select } from "../state/selection";
import { colourOf, idOf, ownerOf } from "./model";

/** Without its name it shows its workload's first letters, so that colour is not all that tells them apart. */
export function PodChip({ cluster, pod, named }: { cluster: ClusterView; pod: PodView; named: boolean }) {
  const owner = ownerOf(cluster, pod);
  const id = idOf(cluster, pod);
  const classes = [
    "chip",
    !named && "small",
    pod.terminating && "gone",
    isSelected("workload", keyOf(owner)) && "related",
  ];
  const shown = named ? withoutHash(pod.name, owner.name) : pod.name.slice(0, 2);
  const label = id + (pod.terminating ? " (terminating)" : "");
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(" ")}
      style={{ "--colour": colourOf(keyOf(owner)) }}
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
