import { Check, Minus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Account, FilterReason, Located, NodeExplanation } from "schedlab";
import { Capped } from "../components/Capped";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { countOf, formatNumber } from "../format";
import { isNarrow } from "../shell/width";
import { Section } from "./parts";

interface Props {
  nodes: NodeExplanation[];
  chosen?: string;
  account: Account;
  /** The names of the blocked nodes, the closest to fitting first. */
  ranking?: string[][];
}

/** An extender goes by its URL, and a plugin's name has no slash or colon. */
const isExtender = (plugin: string) => /[/:]/.test(plugin);

const breakable = (name: string) =>
  name.split(/(?=[A-Z][a-z])/).map((word, i) => [i > 0 && <wbr key={i} />, word]);

const MAX_UNGROUPED = 4;

const VERDICTS = { Feasible: "Passes every filter", NotExamined: "Not examined", Filtered: "Rejected" };

const titleOf = ({ reasons, verdict }: NodeExplanation) =>
  reasons.map(({ message }) => message).join("; ") || VERDICTS[verdict];

/** Nodes with the same reasons go together. After the chosen node's group come those closest to fitting. */
function arrange(nodes: NodeExplanation[], ranking: string[][], chosen?: string) {
  const ranks = new Map(ranking.flatMap((names, rank) => names.map((name) => [name, rank])));
  const rank = ({ name, verdict, reasons }: NodeExplanation) =>
    name === chosen
      ? -1
      : (ranks.get(name) ?? ranking.length + (reasons.length || (verdict === "Feasible" ? 100 : 101)));
  const sorted = nodes.toSorted((a, b) => rank(a) - rank(b));
  const rejected = new Map<string, number>();
  for (const node of sorted) {
    for (const plugin of new Set(node.reasons.map((reason) => reason.plugin)))
      rejected.set(plugin, (rejected.get(plugin) ?? 0) + 1);
  }
  return {
    columns: [...rejected],
    groups: [...Map.groupBy(sorted, titleOf)],
    tally: Object.groupBy(nodes, (node) => node.verdict),
  };
}

/** What each filter said of each node. Those that rejected none share a column. */
export function FilterGrid({ nodes, chosen, account, ranking = [] }: Props) {
  const { columns, groups, tally } = useMemo(() => arrange(nodes, ranking, chosen), [nodes, chosen]);
  if (nodes.length === 0) return null;

  // A rule that is written nowhere, such as a default, leads to the pod.
  function placeOf(node: NodeExplanation, reason: FilterReason) {
    const origin = account.origins[nodes.indexOf(node)]?.[node.reasons.indexOf(reason)];
    return origin?.line === undefined ? account : origin;
  }

  const tell = (node: NodeExplanation, reasons: FilterReason[]) =>
    reasons.map((reason, i) => <Reason key={i} reason={reason} at={placeOf(node, reason)} />);
  // Where the columns would be too narrow for them, a node's reasons go below its marks.
  const below = columns.length > (isNarrow.value ? 0 : 2);

  const aside = [
    `${formatNumber(tally.Feasible?.length ?? 0)} of ${countOf(nodes.length, "node")} feasible`,
    tally.NotExamined && `${formatNumber(tally.NotExamined.length)} not examined`,
  ];
  return (
    <Section title="Filters" aside={aside.filter(Boolean).join(" · ")}>
      {columns.length === 0 ? (
        <p class="hint">No filter rejected a node.</p>
      ) : (
        <Capped items={groups} cap={8} noun="groups of nodes">
          {(shown) => (
            <Scroller label="Nodes by filter" class="frame">
              <table class={below ? "grid below" : "grid"}>
                <thead>
                  <tr>
                    <th scope="col">Node</th>
                    {columns.map(([plugin, count]) => (
                      <th key={plugin} scope="col">
                        {isExtender(plugin) ? `Extender ${plugin}` : breakable(plugin)}{" "}
                        <span class="hint">rejects {formatNumber(count)}</span>
                      </th>
                    ))}
                    <th scope="col" class="narrow">
                      Others
                    </th>
                  </tr>
                </thead>
                {shown.map(([title, own]) => (
                  <Group
                    key={title}
                    title={nodes.length > MAX_UNGROUPED ? title : undefined}
                    nodes={own}
                    span={columns.length + 2}
                  >
                    {(node) => (
                      <tbody key={node.name}>
                        <tr>
                          <th scope="row">
                            <Ref kind="node" id={node.name} />
                          </th>
                          {columns.map(([plugin]) => {
                            const reasons = node.reasons.filter((reason) => reason.plugin === plugin);
                            if (reasons.length === 0)
                              return <Passed key={plugin} node={node} plugin={plugin} />;
                            return (
                              <td key={plugin} class="rejects">
                                {below ? <Rejects /> : tell(node, reasons)}
                              </td>
                            );
                          })}
                          <Passed node={node} plugin="" />
                        </tr>
                        {below && node.reasons.length > 0 && (
                          <tr class="reasons">
                            <td colSpan={columns.length + 2}>{tell(node, node.reasons)}</td>
                          </tr>
                        )}
                      </tbody>
                    )}
                  </Group>
                ))}
              </table>
            </Scroller>
          )}
        </Capped>
      )}
    </Section>
  );
}

interface GroupProps {
  /** Without one, all its nodes are shown. */
  title?: string;
  nodes: NodeExplanation[];
  span: number;
  children: (node: NodeExplanation) => ComponentChildren;
}

/** A group starts with one of its nodes. */
function Group({ title, nodes, span, children }: GroupProps) {
  const [limit, setLimit] = useState(1);
  return (
    <>
      {title && (
        <tbody class="alike">
          <tr>
            <td colSpan={span}>
              <p>
                <strong>{countOf(nodes.length, "node")}:</strong> {title}{" "}
                {limit < nodes.length && (
                  <button type="button" class="link" onClick={() => setLimit(Math.max(limit * 4, 20))}>
                    Show more
                  </button>
                )}
              </p>
            </td>
          </tr>
        </tbody>
      )}
      {nodes.slice(0, title ? limit : undefined).map(children)}
    </>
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

const Rejects = () => <X class="tone error" role="img" aria-label="Rejects" />;

function Reason({ reason: { message, detail }, at }: { reason: FilterReason; at?: Located }) {
  return (
    <div class="reason">
      <Rejects />
      <div>
        <p class="reason-message">
          <span>{message}</span> <Place at={at} />
        </p>
        <p class="hint">
          <Prose text={detail} />
        </p>
      </div>
    </div>
  );
}
