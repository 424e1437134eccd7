import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ClusterView, NodeView } from "schedlab";
import { countOf, formatNumber } from "../format";
import { isDark } from "../shell/ThemeButton";
import { select } from "../state/selection";
import { cellSize, FULL, paint, RAMP } from "./heat";
import { has, shareOf } from "./model";

interface Props {
  name: string;
  cluster: ClusterView;
  nodes: NodeView[];
  /** An index into the cluster's resources. */
  resource: number;
  /** The name of a node to point out. */
  ringed?: string;
}

/** Only what is full reads 100%. */
function percent(share: number) {
  const rounded = Math.round(share * 100);
  return Number.isFinite(share) ? `${share < 1 ? Math.min(rounded, 99) : rounded}%` : "over 100%";
}

function summarize(nodes: NodeView[], resource: number, what?: string) {
  const shares = nodes
    .filter((node) => has(node, resource))
    .map((node) => Math.min(shareOf(node, resource), 1));
  if (shares.length === 0) return `No node has ${what}`;
  const mean = percent(shares.reduce((sum, share) => sum + share) / shares.length);
  const among = shares.length < nodes.length ? ` over ${countOf(shares.length, "node")}` : "";
  return `${what} ${mean} on average${among}, ${formatNumber(shares.filter((share) => share === 1).length)} full`;
}

/** A cell for each node. The pointer or the arrow keys read one out, and a click or Enter chooses it. */
export function HeatMap({ name, cluster, nodes: all, resource, ringed }: Props) {
  // Those with the resource come first, as they may be few.
  const nodes = useMemo(
    () => all.toSorted((a, b) => Number(has(b, resource)) - Number(has(a, resource))),
    [all, resource],
  );
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const [cursor, setCursor] = useState<number>();
  const size = cellSize(cluster.nodes.length);
  const columns = Math.max(Math.floor(width / size), 1);

  useLayoutEffect(() => {
    const frame = canvas.current?.parentElement as HTMLElement;
    // At once, so that a ring is in its place when the panel scrolls to it.
    setWidth(frame.clientWidth);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setWidth(frame.clientWidth)));
    observer.observe(frame);
    return () => observer.disconnect();
  }, []);

  const dark = isDark.value;
  useLayoutEffect(() => {
    if (canvas.current && width > 0) paint(canvas.current, nodes, { resource, size, columns, dark });
  }, [nodes, resource, size, columns, dark, width > 0]);

  const chosen = useMemo(() => nodes.findIndex((node) => node.name === ringed), [nodes, ringed]);
  const what = cluster.resources[resource];
  const whole = useMemo(() => summarize(nodes, resource, what), [nodes, resource, what]);

  const cellAt = ({ offsetX, offsetY }: MouseEvent) =>
    Math.floor(offsetY / size) * columns + Math.floor(offsetX / size);
  const choose = (node?: NodeView) => node && select({ kind: "node", id: node.name });
  const ringAt = (cell: number) => ({
    left: `${(cell % columns) * size}px`,
    top: `${Math.floor(cell / columns) * size}px`,
    width: `${size - 1}px`,
    height: `${size - 1}px`,
  });

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (event.key === "Enter") choose(nodes[cursor ?? 0]);
    if (by === undefined) return;
    event.preventDefault();
    setCursor(Math.min(Math.max((cursor ?? 0) + by, 0), nodes.length - 1));
  }

  const node = nodes[cursor ?? -1];
  const reading = node
    ? `${node.name}: ${has(node, resource) ? `${what} ${percent(shareOf(node, resource))}` : `no ${what}`}, ${countOf(node.pods.total, "pod")}${node.unreachable ? ", failed" : node.cordoned ? ", cordoned" : ""}`
    : whole;
  return (
    <>
      <p class="hint reading">{reading}</p>
      <div class="heat-map">
        <canvas
          ref={canvas}
          role="slider"
          tabIndex={0}
          aria-label={`Heat map of ${name}`}
          aria-valuemin={0}
          aria-valuemax={nodes.length - 1}
          aria-valuenow={cursor ?? 0}
          aria-valuetext={reading}
          onPointerMove={(event) => setCursor(cellAt(event))}
          onPointerLeave={() => setCursor(undefined)}
          onFocus={() => setCursor(cursor ?? 0)}
          onBlur={() => setCursor(undefined)}
          onClick={(event) => choose(nodes[cellAt(event)])}
          onKeyDown={onKeyDown}
        />
        {chosen >= 0 && <span class="ring ringed" style={ringAt(chosen)} />}
        {node && <span class="ring" style={ringAt(cursor ?? 0)} />}
      </div>
    </>
  );
}

export function HeatLegend({
  resources,
  resource,
  onChoose,
}: {
  resources: string[];
  resource?: string;
  onChoose: (resource: string) => void;
}) {
  return (
    <div class="toolbar heat-legend">
      <label class="field">
        Requested
        <select value={resource} onChange={(event) => onChoose(event.currentTarget.value)}>
          {resources.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <span class="field">
        0%
        <span class="ramp">
          {RAMP[isDark.value ? "dark" : "light"].map((colour) => (
            <span key={colour} style={{ background: colour }} />
          ))}
        </span>
        99%
        <span class="ramp">
          <span style={{ background: FULL[isDark.value ? "dark" : "light"] }} />
        </span>
        full
      </span>
      <span class="hint">□ has none&emsp;╱ cordoned&emsp;╳ failed&emsp;• tainted</span>
    </div>
  );
}
