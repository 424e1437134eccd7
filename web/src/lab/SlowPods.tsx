import type { LabPod, LabReport, LabVariant } from "schedlab";
import { Capped } from "../components/Capped";
import { Table } from "../components/Table";
import { formatSeconds, shortName } from "../format";
import { Section } from "../inspector/parts";
import { openMoment } from "../state/moment";

/** The first of each variant, then the second of each, and so on. */
const inTurns = (variants: LabVariant[], of: (variant: LabVariant) => LabPod[]) =>
  variants
    .flatMap((variant) => of(variant).map((pod, rank) => ({ ...pod, rank, variant: variant.name })))
    .sort((a, b) => a.rank - b.rank);

export function SlowPods({ report: { variants } }: { report: LabReport }) {
  const cap = Math.max(variants.length, 4);
  return (
    <>
      <Pods title="Pods that waited longest" cap={cap} pods={inTurns(variants, (one) => one.slowest)} />
      <Pods
        title="Pods that were never placed"
        cap={cap}
        pods={inTurns(variants, (one) => one.neverPlaced)}
      />
    </>
  );
}

function Pods({ title, cap, pods }: { title: string; cap: number; pods: ReturnType<typeof inTurns> }) {
  if (pods.length === 0) return null;
  const hasCauses = pods.some(({ message }) => message);
  return (
    <Section title={title} aside="Choose one to see why">
      <Capped items={pods} cap={cap} noun="pods">
        {(shown) => (
          <Table
            label={`List of ${title.toLowerCase()}`}
            stacks
            columns={["Pod", "Under", "Seed", "Arrived at", hasCauses ? "Why" : "Waited"]}
          >
            {shown.map(({ pod, variant, seed, arrival, waited, at, message }, i) => (
              <tr key={i}>
                <th scope="row" class="name">
                  {at === undefined ? (
                    shortName(pod)
                  ) : (
                    <button
                      type="button"
                      class="link name"
                      onClick={() => openMoment({ variant, seed, time: at }, { kind: "pod", id: pod })}
                    >
                      {shortName(pod)}
                    </button>
                  )}
                </th>
                <td>{variant}</td>
                <td>{seed}</td>
                <td>{formatSeconds(arrival)}</td>
                {hasCauses ? <td class="wordy">{message}</td> : <td>{formatSeconds(waited)}</td>}
              </tr>
            ))}
          </Table>
        )}
      </Capped>
    </Section>
  );
}
