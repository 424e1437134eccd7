import { useMemo } from "preact/hooks";
import type { NodeChoice, NodeExplanation } from "schedlab";
import { colourAt } from "../cluster/model";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { formatNumber } from "../format";
import { Section } from "./parts";

interface Props {
  nodes: NodeExplanation[];
  chosen?: string;
  margins?: NodeChoice["margins"];
}

/** NodeResourcesFit is NRF. */
const initialsOf = (plugin: string) => plugin.match(/[A-Z]/g)?.join("") ?? "ext";

/** As much as there is room for in this share of a bar. */
function labelOf(plugin: string, score: number, share: number) {
  if (share > 0.5) return `${plugin} ${score}`;
  return share > 0.12 ? `${initialsOf(plugin)} ${score}` : share > 0.04 && score;
}

export function ScoreBars({ nodes, chosen, margins = [] }: Props) {
  const scored = useMemo(
    () =>
      nodes
        .filter((node) => node.total !== undefined)
        .sort(
          (a, b) => Number(b.name === chosen) - Number(a.name === chosen) || (b.total ?? 0) - (a.total ?? 0),
        ),
    [nodes, chosen],
  );
  if (scored.length === 0) return null;
  const best = scored.reduce((most, { total = 0 }) => Math.max(most, total), 0);
  const tied = scored.filter(({ total }) => total === best).length > 1;
  const plugins = [...new Set(scored.flatMap((node) => Object.keys(node.scores)))];
  const deciding = margins.filter(({ winner, runnerUp }) => winner !== runnerUp);
  return (
    <Section title="Scores" aside="Open a row for its figures">
      <Capped items={scored} cap={8} noun="scored nodes">
        {(shown) => (
          <div class="frame" style={{ "--longest": Math.max(...shown.map(({ name }) => name.length)) }}>
            {shown.map((node) => (
              <details key={node.name} class="score">
                <summary>
                  <span class="score-node">
                    <span class="name">{node.name}</span>{" "}
                    {node.name === chosen ? (
                      <Badge tone="good">Chosen</Badge>
                    ) : (
                      tied && node.total === best && <Badge tone="neutral">Tied</Badge>
                    )}
                  </span>
                  <span class="stack" aria-hidden="true">
                    {Object.entries(node.scores).map(
                      ([plugin, { weighted }]) =>
                        weighted > 0 && (
                          <span
                            key={plugin}
                            title={`${plugin}: ${weighted}`}
                            style={{
                              width: `${(100 * weighted) / best}%`,
                              "--colour": colourAt(plugins.indexOf(plugin)),
                            }}
                          >
                            {labelOf(plugin, weighted, weighted / best)}
                          </span>
                        ),
                    )}
                  </span>{" "}
                  <strong>{formatNumber(node.total ?? 0)}</strong>
                </summary>
                <Figures node={node} plugins={plugins} />
              </details>
            ))}
          </div>
        )}
      </Capped>
      <ul class="legend" aria-label="Scoring plugins">
        {plugins.map((plugin, i) => (
          <li key={plugin}>
            <span class="swatch" style={{ "--colour": colourAt(i) }} /> <strong>{initialsOf(plugin)}</strong>{" "}
            {plugin}
          </li>
        ))}
      </ul>
      {deciding.length > 0 && (
        <dl class="facts">
          {deciding.map(({ plugin, winner, runnerUp, detail }) => (
            <div key={plugin}>
              <dt>
                {winner > runnerUp ? "Ahead" : "Behind"} by {formatNumber(Math.abs(winner - runnerUp))}
              </dt>
              <dd>
                {plugin}
                {detail && <span class="hint">: {detail}</span>}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Section>
  );
}

function Figures({ node, plugins }: { node: NodeExplanation; plugins: string[] }) {
  return (
    <table class="figures" aria-label={`Scores of ${node.name}`}>
      <thead>
        <tr>
          {["Plugin", "Raw", "Normalized", "Weighted"].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(node.scores).map(([plugin, { raw, normalized, weighted }]) => (
          <tr key={plugin}>
            <th scope="row">
              <span class="swatch" style={{ "--colour": colourAt(plugins.indexOf(plugin)) }} /> {plugin}
            </th>
            <td>{formatNumber(raw)}</td>
            <td>{formatNumber(normalized)}</td>
            <td>{formatNumber(weighted)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
