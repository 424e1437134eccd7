import type { Blocker, ClaimResult, ClaimView, PodAccount, PodExplanation } from "schedlab";
import { Capped, Some } from "../components/Capped";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Table } from "../components/Table";
import { formatAmounts } from "../format";
import { Refs, Section } from "./parts";

/** A pod's claims, with the devices that each has, or else what keeps them from it. */
export function Claims({ account: { claims, explanation } }: { account: PodAccount }) {
  const held = explanation.pod.claims ?? [];
  // The scheduler makes the one for extended resources, so the pod's spec lacks it.
  const all: ClaimView[] = [...claims, ...held.filter(({ name }) => name === "")];
  const findings = findingsOf(explanation);
  if (all.length + findings.length === 0) return null;
  return (
    <Section title="Claims">
      {all.length > 0 && (
        <Table label="Claims of the pod" stacks columns={["Claim", "Asks for", "Devices"]}>
          {all.map((claim) => (
            <Claim key={claim.name} claim={claim} held={held.find(({ name }) => name === claim.name)} />
          ))}
        </Table>
      )}
      <Capped items={findings} cap={4} noun="findings">
        {(shown) => shown.map((finding, i) => <Finding key={i} {...finding} why={explanation} />)}
      </Capped>
    </Section>
  );
}

const findingsOf = ({ pod, groups, rules }: PodExplanation) =>
  (pod.status === "Scheduled" ? [] : groups).flatMap(({ nodes, blockers }) =>
    blockers
      .filter(({ rule }) => rules[rule]?.plugin === "DynamicResources")
      .map((blocker) => ({ nodes, blocker })),
  );

function Claim({ claim, held }: { claim: ClaimView; held?: ClaimResult }) {
  const { name, resourceClaim, template, requests } = claim;
  const source = template === undefined ? `the claim ${resourceClaim}` : `from the template ${template}`;
  return (
    <tr class="device">
      <th scope="row">
        {name ? <span class="name">{name}</span> : "For extended resources"} <Place at={claim} />
        <p class="hint" title={resourceClaim}>
          {source}
        </p>
      </th>
      <td>
        {name && !requests && `The ${template === undefined ? "claim" : "template"} does not exist.`}
        {requests?.map((request) => (
          <p key={request.name}>
            <span class="name">{request.name}</span>: {request.wants}
          </p>
        ))}
      </td>
      <td class="wordy">
        {!held?.devices.length && <span class="hint">None</span>}
        {[
          ...Map.groupBy(held?.devices ?? [], (one) => `${one.request}: ${one.driver}, pool ${one.pool}`),
        ].map(([from, devices]) => (
          <p key={from}>
            <Some items={devices} cap={8}>
              {({ device, consumedCapacity, adminAccess }) => (
                <>
                  <span class="name">{device}</span>
                  {consumedCapacity && ` (${formatAmounts(consumedCapacity)})`}
                  {adminAccess && " (admin access)"}
                </>
              )}
            </Some>{" "}
            <span class="hint">for {from}</span>
          </p>
        ))}
      </td>
    </tr>
  );
}

function Finding({ nodes, blocker, why }: { nodes: string[]; blocker: Blocker; why: PodExplanation }) {
  const rule = why.rules[blocker.rule];
  return (
    <div class="finding frame">
      <p class="reason-message">
        <strong>
          <Prose text={rule?.title ?? ""} />
        </strong>
        <Place at={rule} />
      </p>
      <p>
        On <Refs kind="node" ids={nodes} />
        {blocker.node && `. For ${blocker.closest ? "the closest" : "example"}, ${blocker.node}`}:{" "}
        <Prose text={blocker.detail} />
      </p>
      <ul>
        {blocker.points?.map((point, i) => (
          <li key={i} class="reason-message">
            <span>
              <Prose text={point.text} />
            </span>
            <Place at={point} />
          </li>
        ))}
      </ul>
    </div>
  );
}
