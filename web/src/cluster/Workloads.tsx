import type { WorkloadResult } from "schedlab";
import { ToneIcon } from "../components/Badge";
import { Capped } from "../components/Capped";
import { shortName } from "../format";
import { isSelected, select, workloadId } from "../state/selection";
import { colourOf } from "./model";

/** The key to the pods' colours, with the workloads in trouble first. */
export function Workloads({ workloads }: { workloads: WorkloadResult[] }) {
  if (workloads.length === 0) return null;
  const sorted = workloads.toSorted(
    (a, b) => Number(a.state === "Complete") - Number(b.state === "Complete"),
  );
  return (
    <div class="workloads">
      <Capped items={sorted} cap={10} noun="workloads">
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
