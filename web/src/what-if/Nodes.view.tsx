import type { NodeUsage, PoolUsage } from "schedlab";
import { Capped } from "../components/Capped";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import { countOf, formatAmount, formatCost, formatShare } from "../format";
import { Section } from "../inspector/parts";
import { askQuestion, useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { Estimate, Remarks } from "./Remarks";

export default function Nodes({ outcome }: { outcome: Outcome }) {
  const answer = useLongAnswer((api, report) => askQuestion(api, "nodes", outcome.soFar, {}, report));
  const found = answer.value;
  return (
    <Scroller label="Use of the nodes" class="page" busy={answer.pending}>
      <div class="detail">
        <div class="detail-head">
          <h2 class="question">What is requested, free and stranded?</h2>
        </div>
        <Working asked={answer} doing="Adding up" />
        <Remarks diagnostics={found?.diagnostics} />
        {found && (
          <>
            <p class="answer">
              {countOf(found.nodes.length, "node")}
              {found.cost !== undefined && `, for ${formatCost(found.cost)} an hour`}.
            </p>
            <p class="hint">What is free on a node is stranded if another resource has run out there.</p>
            <Estimate diagnostics={found.diagnostics} />
            <Capped items={found.pools} cap={8} noun="pools">
              {(shown) => shown.map((pool) => <Pool key={pool.name} {...pool} />)}
            </Capped>
            {found.nodes.length > 0 && <EachNode nodes={found.nodes} />}
          </>
        )}
      </div>
    </Scroller>
  );
}

const costOf = ({ cost, idleCost = 0 }: { cost?: number; idleCost?: number }) =>
  cost !== undefined && `${formatCost(cost)} an hour, of which ${formatCost(idleCost)} is idle`;

function Pool(pool: PoolUsage) {
  const { name, nodes, min, max, managedBy, resources } = pool;
  const bounds = max === undefined ? managedBy : `min ${min}, max ${max}`;
  const title = name ? `Pool ${name}` : "In no pool";
  return (
    <Section title={title} aside={[countOf(nodes, "node"), bounds, costOf(pool)].filter(Boolean).join(" · ")}>
      {nodes > 0 && (
        <Table
          label={`${title}: resources`}
          stacks
          columns={["Resource", "Allocatable", "Requested", "Free", "Stranded"]}
        >
          {resources.map(({ resource, allocatable, requested, free, stranded }) => (
            <tr key={resource}>
              <th scope="row">{resource}</th>
              <td>{formatAmount(resource, allocatable)}</td>
              {[requested, free, stranded].map((amount, i) => (
                <td key={i}>
                  {formatAmount(resource, amount)}
                  {amount > 0 && allocatable > 0 && (
                    <span class="hint"> {formatShare(amount / allocatable)}</span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </Section>
  );
}

/** There are mostly far too many slots for pods. */
const scarce = ({ resources }: NodeUsage) => resources.filter(({ resource }) => resource !== "pods");

const mostStranded = (node: NodeUsage) =>
  Math.max(0, ...scarce(node).map(({ stranded, allocatable }) => stranded && stranded / allocatable));

const amountsOf = (node: NodeUsage, part: "requested" | "free" | "stranded") =>
  scarce(node).map(
    ({ resource, [part]: amount }) =>
      amount > 0 && (
        <p key={resource}>
          {formatAmount(resource, amount)} <span class="hint">{resource}</span>
        </p>
      ),
  );

function EachNode({ nodes }: { nodes: NodeUsage[] }) {
  const isPriced = nodes.some(({ cost }) => cost !== undefined);
  const columns = ["Node", "Requested", "Free", "Stranded", ...(isPriced ? ["An hour"] : [])];
  return (
    <Section title="Nodes" aside="Those with the most stranded come first">
      <Capped items={nodes.toSorted((a, b) => mostStranded(b) - mostStranded(a))} cap={20} noun="nodes">
        {(shown) => (
          <Table label="Each node's use" stacks columns={columns}>
            {shown.map((node) => (
              <tr key={node.name}>
                <th scope="row">
                  <Ref kind="node" id={node.name} />
                  <p class="hint">{node.pool}</p>
                </th>
                <td>{amountsOf(node, "requested")}</td>
                <td>{amountsOf(node, "free")}</td>
                <td>
                  {amountsOf(node, "stranded")}
                  {node.ranOut.length > 0 && <p class="hint">out of {node.ranOut.join(", ")}</p>}
                </td>
                {isPriced && (
                  <td>
                    {node.cost !== undefined && (
                      <>
                        {formatCost(node.cost)} <p class="hint">{formatCost(node.idleCost ?? 0)} idle</p>
                      </>
                    )}
                  </td>
                )}
              </tr>
            ))}
          </Table>
        )}
      </Capped>
    </Section>
  );
}
