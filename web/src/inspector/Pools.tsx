import type { PoolAccount } from "schedlab";
import { Badge, type Tone } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Table } from "../components/Table";
import { Section } from "./parts";

const VERDICTS: Record<PoolAccount["verdict"], [string, Tone]> = {
  WouldGrow: ["Would grow", "good"],
  BoundsUnknown: ["A new node would take it", "good"],
  DoesNotFit: ["A new node would not take it", "warning"],
  AtMaximum: ["At its maximum", "warning"],
  LimitReached: ["Has reached a limit", "warning"],
  NotReady: ["Cannot grow now", "warning"],
  NotAutoscaled: ["Never grows", "neutral"],
  PodIgnored: ["Is not asked", "neutral"],
};

/** Which pools would grow for a Pending pod, or why each will not. */
export function Pools({ pools }: { pools: PoolAccount[] }) {
  return (
    <Section title="Would a pool grow for it?">
      <Capped items={pools} cap={8} noun="pools">
        {(shown) => (
          <Table label="Each pool's answer" stacks columns={["Pool", "Answer", "Why"]}>
            {shown.map((pool) => {
              const [label, tone] = VERDICTS[pool.verdict];
              return (
                <tr key={pool.name}>
                  <th scope="row" class="name">
                    {pool.name}
                  </th>
                  <td>
                    <Badge tone={tone}>{label}</Badge>
                  </td>
                  <td class="wordy">
                    {pool.verdict === "BoundsUnknown" && "But "}
                    <Prose text={pool.detail ?? pool.reasons?.join(", ") ?? ""} /> <Place at={pool} />
                  </td>
                </tr>
              );
            })}
          </Table>
        )}
      </Capped>
    </Section>
  );
}
