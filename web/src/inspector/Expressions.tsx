import { useMemo, useState } from "preact/hooks";
import type { ExpressionValue, NodeExplanation } from "schedlab";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { FilterField } from "../components/FilterField";
import { Place } from "../components/Place";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { Section } from "./parts";

interface Props {
  nodes: NodeExplanation[];
  chosen?: string;
  /** Those that see no node. */
  ofPod?: ExpressionValue[];
}

type Row = ExpressionValue & { node?: string };

const FIRST_NODES = 8;

const ruleOf = ({ plugin, section, key, expression, file, line }: Row) =>
  JSON.stringify([plugin, section, key, expression, file, line]);

/** Each expression of the stand-ins' rules, with its value and its inputs on each node. */
export function Expressions({ nodes, chosen, ofPod }: Props) {
  const [query, setQuery] = useState("");
  const rules = useMemo(() => {
    const rows = nodes
      .filter(({ expressions }) => expressions)
      .sort(
        (a, b) => Number(b.name === chosen) - Number(a.name === chosen) || (b.total ?? 0) - (a.total ?? 0),
      )
      .flatMap(({ name, expressions = [] }) => expressions.map((one) => ({ ...one, node: name })));
    return [...Map.groupBy<string, Row>([...(ofPod ?? []), ...rows], ruleOf)];
  }, [nodes, chosen, ofPod]);
  if (rules.length === 0) return null;
  const isLong = rules.some(([, rows]) => rows.length > 4 * FIRST_NODES);
  return (
    <Section title="Expressions" aside="The value of each, and what it read">
      {isLong && <FilterField noun="nodes" placeholder="Filter by node" onFilter={setQuery} />}
      {rules.map(([key, rows]) => (
        <Rule key={key} rows={rows} chosen={chosen} query={isLong ? query : ""} />
      ))}
    </Section>
  );
}

function Rule({ rows, chosen, query }: { rows: Row[]; chosen?: string; query: string }) {
  const first = rows[0] as Row;
  const { plugin, section, key, expression } = first;
  const title = `${plugin} ${section}${key === section ? "" : ` ${key}`}`;
  const inputs = [...new Set(rows.flatMap((row) => row.inputs.map(({ name }) => name)))];
  const matching = rows.filter(({ node }) => node?.toLowerCase().includes(query) ?? true);
  return (
    <div class="expression">
      <p>
        <strong>{title}</strong> <Place at={first} />
      </p>
      <pre class="code">{expression.trim()}</pre>
      <Capped items={matching} cap={FIRST_NODES} noun="nodes">
        {(shown) => (
          <Scroller label={`Values of ${title}, line ${first.line}`} class="frame">
            <table>
              <thead>
                <tr>
                  {first.node && <th scope="col">Node</th>}
                  <th scope="col">Value</th>
                  {inputs.map((name) => (
                    <th key={name} scope="col" class="name">
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {shown.map((row, i) => (
                  <tr key={i}>
                    {row.node && (
                      <th scope="row" class="name">
                        <Ref kind="node" id={row.node} />{" "}
                        {row.node === chosen && <Badge tone="good">Chosen</Badge>}
                      </th>
                    )}
                    <td>
                      <strong>{row.value}</strong>
                    </td>
                    {inputs.map((name) => (
                      <td key={name}>{row.inputs.find((one) => one.name === name)?.value}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
        )}
      </Capped>
    </div>
  );
}
