import type { Savings as Answer, Packing } from "schedlab";
import { Notice } from "../components/Notice";
import { Scroller } from "../components/Scroller";
import { setTo } from "../components/setTo";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import { countOf, formatAmount, formatCost, formatCostChange, formatNumber, formatShare } from "../format";
import { askQuestion, useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { choice } from "../state/project";
import { Estimate, Remarks } from "./Remarks";

const scoring = choice("MostAllocated");
const resized = choice("");
/** As they are typed, with an example of each. */
const SIZE = [
  { key: "cpu", example: "16", typed: choice("") },
  { key: "memory", example: "64Gi", typed: choice("") },
  { key: "price", example: "0.768", typed: choice("") },
];

export default function Savings({ outcome }: { outcome: Outcome }) {
  const pools = outcome.result.pools?.map(({ name }) => name) ?? [];
  const pool = pools.includes(resized.value) ? resized.value : "";
  const amounts = SIZE.filter(({ typed }) => typed.value.trim()).map(
    ({ key, typed }) => `${key}=${typed.value}`,
  );
  const question = {
    scoring: scoring.value || undefined,
    sizes: pool && amounts.length > 0 ? [`${pool}:${amounts.join(",")}`] : [],
  };
  const answer = useLongAnswer(
    (api, report) => askQuestion(api, "savings", outcome.soFar, question, report),
    [JSON.stringify(question)],
  );
  return (
    <Scroller label="Tighter packing" class="page" busy={answer.pending}>
      <div class="detail">
        <div class="detail-head">
          <h2 class="question">What would packing tighter save?</h2>
        </div>
        <div class="toolbar">
          <label class="field">
            Scoring
            <select value={scoring.value} onChange={setTo(scoring)}>
              <option value="">as configured</option>
              <option>MostAllocated</option>
              <option>LeastAllocated</option>
            </select>
          </label>
          <label class="field">
            Another node size in
            <select class="other-side" value={pool} onChange={setTo(resized)}>
              <option value="">no pool</option>
              {pools.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          {pool &&
            SIZE.map(({ key, example, typed }) => (
              <label key={key} class="field">
                {key}
                <input
                  type="text"
                  size={8}
                  placeholder={`e.g. ${example}`}
                  value={typed.value}
                  onInput={setTo(typed)}
                />
              </label>
            ))}
        </div>
        <Working asked={answer} doing="Placing the pods afresh" />
        <Remarks diagnostics={answer.value?.diagnostics} />
        {answer.value && <Packings {...answer.value} />}
      </div>
    </Scroller>
  );
}

/** "3 nodes fewer, and 1.152 less an hour (25%)". */
function against(is: Packing, was: Packing) {
  const more = is.nodes - was.nodes;
  const nodes =
    more === 0 ? "as many nodes" : `${countOf(Math.abs(more), "node")} ${more < 0 ? "fewer" : "more"}`;
  if (is.cost === undefined || !was.cost) return nodes;
  const change = is.cost - was.cost;
  return formatCost(Math.abs(change)) === formatCost(0)
    ? `${nodes}, at the same cost`
    : `${nodes}, and ${formatCostChange(change)} (${formatShare(Math.abs(change) / was.cost)})`;
}

function Packings({ today, afresh, changed, changes, diagnostics }: Answer) {
  if (!today || !afresh) return null;
  const states = changed ? [today, afresh, changed] : [today, afresh];
  const stranded = (changed ?? afresh).unplaced - today.unplaced;
  const row = (measure: string, of: (packing: Packing) => string) => (
    <tr key={measure}>
      <th scope="row">{measure}</th>
      {states.map((packing, i) => (
        <td key={i}>{of(packing)}</td>
      ))}
    </tr>
  );
  return (
    <>
      {changed && (
        <p class="answer">
          With {changes.join(" and ")}: {against(changed, today)}.
        </p>
      )}
      <p class={changed ? undefined : "answer"}>
        Placing the pods afresh, and letting the pools shrink: {against(afresh, today)}.
        {changed && ` The change itself, against a fresh start: ${against(changed, afresh)}.`}
      </p>
      {stranded > 0 && <Notice tone="error">{countOf(stranded, "more pod")} would have no place.</Notice>}
      <Estimate diagnostics={diagnostics} />
      <Table
        label="Each packing"
        columns={["Measure", "Today", "Afresh", "Changed"].slice(0, states.length + 1)}
      >
        {today.pools.map(({ name }) =>
          row(`Nodes in ${name}`, ({ pools }) =>
            formatNumber(pools.find((one) => one.name === name)?.nodes ?? 0),
          ),
        )}
        {row("Nodes in all", ({ nodes }) => formatNumber(nodes))}
        {row("cpu", ({ cpu }) => formatAmount("cpu", Math.round(cpu * 1000)))}
        {row("memory", ({ memory }) => formatAmount("memory", memory))}
        {states.some(({ cost }) => cost !== undefined) &&
          row("Cost an hour", ({ cost }) => (cost === undefined ? "–" : formatCost(cost)))}
        {row("Pods without a place", ({ unplaced }) => formatNumber(unplaced))}
      </Table>
      {today.cost === undefined && (
        <p class="hint">
          To see this in money, give each pool a NodePool with a <code>price</code>.
        </p>
      )}
    </>
  );
}
