import { useMemo } from "preact/hooks";
import type { WorkloadResult } from "schedlab";
import { ToneIcon } from "../components/Badge";
import { Capped } from "../components/Capped";
import { workloadId } from "../engine/subject";
import { shortName } from "../format";
import { files } from "../state/project";
import { isSelected, select } from "../state/selection";
import { colourOf } from "./model";

/** The key to the pods' colours. First come the workloads in trouble, and then those that the editor shows. */
export function Workloads({ workloads, cap }: { workloads: WorkloadResult[]; cap: number }) {
  const sorted = useMemo(() => {
    const attached = new Set(files.peek().map(({ name, content }) => content instanceof Blob && name));
    const rank = ({ state, file = "" }: WorkloadResult) =>
      2 * Number(state === "Complete") + Number(attached.has(file));
    return workloads.toSorted((a, b) => rank(a) - rank(b));
  }, [workloads]);
  if (workloads.length === 0) return null;
  return (
    <div class="workloads">
      <Capped items={sorted} cap={cap} noun="workloads">
        {(shown) => (
          <ul aria-label="Workloads">
            {shown.map((workload) => {
              const id = workloadId(workload);
              return (
                <li key={id}>
                  <button
                    type="button"
                    class="quiet"
                    aria-pressed={isSelected("workload", id)}
                    onClick={() => select({ kind: "workload", id })}
                  >
                    <span class="swatch" style={{ "--colour": colourOf(id) }} />
                    <span>{shortName(id)}</span>{" "}
                    <span class="hint">
                      {workload.ready}/{workload.desired}
                    </span>
                    {workload.state !== "Complete" && <ToneIcon tone="warning" label={workload.state} />}
                  </button>
                </li>
              );
            })}
          </ul>
        )}
      </Capped>
    </div>
  );
}
