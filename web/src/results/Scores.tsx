import type { PluginScore } from "schedlab";
import { formatNumber } from "../format";

interface Props {
  scores: Record<string, PluginScore>;
  total: number;
  /** The highest total of any node, which fills the bar. */
  best: number;
  open: boolean;
}

export function Scores({ scores, total, best, open }: Props) {
  return (
    <details class="scores" open={open}>
      <summary>
        <span class="total">Score {formatNumber(total)}</span>
        <span class="bar">
          <span style={{ width: `${best > 0 ? (100 * total) / best : 0}%` }} />
        </span>
      </summary>
      <table>
        <thead>
          <tr>
            <th scope="col">Plugin</th>
            <th scope="col">Raw</th>
            <th scope="col">Normalized</th>
            <th scope="col">Weighted</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(scores).map(([plugin, { raw, normalized, weighted }]) => (
            <tr key={plugin}>
              <th scope="row">{plugin}</th>
              <td>{formatNumber(raw)}</td>
              <td>{formatNumber(normalized)}</td>
              <td>{formatNumber(weighted)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
