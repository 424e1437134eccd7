import { Check, Minus, X } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { FilterReason, Located, NodeExplanation, PodExplanation } from "schedlab";
import { Capped } from "../components/Capped";
import { Place } from "../components/Place";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { countOf, formatNumber } from "../format";
import { Section } from "./parts";

interface Props {
  nodes: NodeExplanation[];
  chosen?: string;
  /** Has the rules behind the reasons. */
  why?: PodExplanation;
  /** Where a reason leads if its rule has no place. */
  fallback?: Located;
}

/** An extender goes by its URL, and a plugin's name has no slash or colon. */
const isExtender = (plugin: string) => /[/:]/.test(plugin);

/** The rejected nodes come first, those that are closest to fitting before the others. */
function arrange(nodes: NodeExplanation[], chosen?: string) {
  const rejected = new Map<string, number>();
  for (const node of nodes) {
    for (const plugin of new Set(node.reasons.map((reason) => reason.plugin)))
      rejected.set(plugin, (rejected.get(plugin) ?? 0) + 1);
  }
  const rank = (node: NodeExplanation) =>
    node.name === chosen ? 0 : node.reasons.length || (node.verdict === "Feasible" ? 100 : 101);
  const tally = Object.groupBy(nodes, (node) => node.verdict);
  return {
    columns: [...rejected].sort((a, b) => b[1] - a[1]),
    rows: nodes.toSorted((a, b) => rank(a) - rank(b)),
    tally,
  };
}

/** What each filter said of each node. Those that rejected none share a column. */
export function FilterGrid({ nodes, chosen, why, fallback }: Props) {
  const { columns, rows, tally } = useMemo(() => arrange(nodes, chosen), [nodes, chosen]);
  if (nodes.length === 0) return null;

  function placeOf(node: string, { plugin, message }: FilterReason, nth: number) {
    const blockers = why?.groups.find((group) => group.nodes.includes(node))?.blockers ?? [];
    const rules = blockers.map(({ rule }) => why?.rules[rule]).filter((rule) => rule?.plugin === plugin);
    const same = rules.filter((rule) => rule?.message === message);
    const rule = same.length === 1 ? same[0] : (rules[nth] ?? rules[0]);
    return rule?.file === undefined ? fallback : rule;
  }

  const aside = [
    `${formatNumber(tally.Feasible?.length ?? 0)} of ${countOf(nodes.length, "node")} feasible`,
    tally.NotExamined && `${formatNumber(tally.NotExamined.length)} not examined`,
  ];
  return (
    <Section title="Filters" aside={aside.filter(Boolean).join(" · ")}>
      {columns.length === 0 ? (
        <p class="hint">No filter rejected a node.</p>
      ) : (
        <Capped items={rows} cap={10} noun="nodes">
          {(shown) => (
            <Scroller label="Nodes by filter" class="frame">
              <table class="grid">
                <thead>
                  <tr>
                    <th scope="col">Node</th>
                    {columns.map(([plugin, count]) => (
                      <th key={plugin} scope="col">
                        {isExtender(plugin) ? `Extender ${plugin}` : plugin}{" "}
                        <span class="hint">rejects {formatNumber(count)}</span>
                      </th>
                    ))}
                    <th scope="col" class="narrow">
                      Others
                    </th>
                  </tr>
                </thead>
                <tbody>
                  {shown.map((node) => (
                    <tr key={node.name}>
                      <th scope="row">
                        <Ref kind="node" id={node.name} />
                      </th>
                      {columns.map(([plugin]) => {
                        const reasons = node.reasons.filter((reason) => reason.plugin === plugin);
                        if (reasons.length === 0) return <Passed key={plugin} node={node} plugin={plugin} />;
                        return (
                          <td key={plugin} class="rejects">
                            {reasons.map((reason, i) => (
                              <Reason key={i} reason={reason} at={placeOf(node.name, reason, i)} />
                            ))}
                          </td>
                        );
                      })}
                      <Passed node={node} plugin="" />
                    </tr>
                  ))}
                </tbody>
              </table>
            </Scroller>
          )}
        </Capped>
      )}
    </Section>
  );
}

function Passed({ node, plugin }: { node: NodeExplanation; plugin: string }) {
  const unasked = node.verdict === "NotExamined" || (isExtender(plugin) && node.verdict === "Filtered");
  return (
    <td>
      {unasked ? (
        <Minus class="tone neutral" role="img" aria-label="Not asked" />
      ) : (
        <Check class="tone good" role="img" aria-label="Passes" />
      )}
    </td>
  );
}

function Reason({ reason: { message, detail }, at }: { reason: FilterReason; at?: Located }) {
  return (
    <div class="reason">
      <X class="tone error" role="img" aria-label="Rejects" />
      <div>
        <p class="reason-message">
          <span>{message}</span> <Place at={at} />
        </p>
        <p class="hint">{detail}</p>
      </div>
    </div>
  );
}
