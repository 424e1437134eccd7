import type { PreemptionAccount } from "schedlab";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Prose } from "../components/Prose";
import { Ref } from "../components/Ref";
import { Table } from "../components/Table";
import { countOf } from "../format";
import { Refs, Section } from "./parts";

export function Preemption({ account }: { account: PreemptionAccount }) {
  const { summary, priority, candidates, deadEnds } = account;
  return (
    <Section title="Preemption" aside={`The pod's priority is ${priority}`}>
      <p>
        <Prose text={summary} />
      </p>
      {candidates.length > 0 && (
        <Capped items={candidates} cap={6} noun="candidates">
          {(shown) => (
            <Table label="Candidates" stacks columns={["Node", "Victims", "Highest priority", "Verdict"]}>
              {shown.map(({ node, victims, budgetViolations, chosen, verdict }) => (
                <tr key={node}>
                  <th scope="row">
                    <Ref kind="node" id={node} />
                  </th>
                  <td>
                    <Refs kind="pod" ids={victims.map(({ pod }) => pod)} />
                    {budgetViolations > 0 && (
                      <span class="hint"> ({countOf(budgetViolations, "budget violation")})</span>
                    )}
                  </td>
                  <td>{victims.length > 0 && Math.max(...victims.map((victim) => victim.priority))}</td>
                  <td>{chosen ? <Badge tone="good">Chosen</Badge> : verdict}</td>
                </tr>
              ))}
            </Table>
          )}
        </Capped>
      )}
      {candidates.length > 0 &&
        deadEnds.map(({ reason, nodes }) => (
          <p key={reason} class="hint">
            <Refs kind="node" ids={nodes} />: {reason}
          </p>
        ))}
    </Section>
  );
}
