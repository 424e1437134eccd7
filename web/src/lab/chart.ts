// uPlot's options for the lab's plots.

import type { LabSeries } from "schedlab";
import uPlot from "uplot";
import { formatSeconds } from "../format";
import { formatValue, type Look } from "./lines";
import "uplot/dist/uPlot.min.css";

export interface Chart {
  /** What runs along the bottom. Against percentiles, the other scale is logarithmic above a second. */
  across: "time" | "percentile";
  unit: LabSeries["unit"];
  looks: Look[];
}

export const HEIGHT = 190;

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const TIME_STEPS = [
  ...[1, 5, 15, 30].flatMap((count) => [count, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 4, 7, 14, 28, 56, 112].map((count) => count * DAY),
].sort((a, b) => a - b);
const WAIT_MARKS = [0, 10, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY, 56 * DAY];
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);

const formatTime = (seconds: number) =>
  seconds >= 2 * DAY && seconds % DAY === 0 ? `${seconds / DAY}d` : formatSeconds(seconds);

/** A canvas cannot read the page's variables, so the colours are those that lab.css gives `parent`. */
export function createChart(
  parent: HTMLElement,
  { across, unit, looks }: Chart,
  onCursor: (plot: uPlot) => void,
) {
  const { color, borderTopColor, fontFamily } = getComputedStyle(parent);
  const axis = {
    stroke: color,
    font: `11px ${fontFamily}`,
    grid: { stroke: borderTopColor, width: 1 },
    ticks: { show: false },
  };
  const isWaits = across === "percentile";
  const bottom: uPlot.Axis = isWaits
    ? { incrs: [1, 2, 5, 10, 25], values: (_, marks) => marks.map((mark) => `${mark}%`) }
    : { incrs: TIME_STEPS, values: (_, marks) => marks.map(formatTime) };
  const side: uPlot.Axis = isWaits
    ? {
        splits: (_, __, ___, most) => WAIT_MARKS.filter((mark) => mark <= most),
        filter: (_, marks) => marks,
        values: (_, marks) => marks.map(formatTime),
      }
    : {
        ...(unit === "count" && { incrs: WHOLE_STEPS }),
        values: (_, marks) => marks.map((mark) => formatValue(mark, unit)),
      };
  const height: uPlot.Scale = isWaits
    ? { distr: 4, asinh: 3, range: (_, __, most) => [0, Math.max(1.3 * most, 12)] }
    : { range: (_, __, most) => [0, unit === "count" ? Math.max(1.08 * most, 1) : 1.08 * most || 1] };
  // A point in time is in the middle of its stretch, so the first is half a stretch from the start.
  const options: uPlot.Options = {
    width: parent.clientWidth,
    height: HEIGHT,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: (_, least, most) => (isWaits ? [least, most] : [0, most + least]) },
      y: height,
    },
    axes: [
      { ...axis, ...bottom, size: 26, space: 56 },
      { ...axis, ...side, size: 48, space: 28 },
    ],
    series: [
      {},
      ...looks.map(({ colour, dash }) => ({
        stroke: colour,
        dash: dash.map((length) => length * uPlot.pxRatio),
        width: 1.75,
        points: { show: false },
      })),
    ],
    hooks: { setCursor: [onCursor] },
  };
  return new uPlot(options, [[], ...looks.map(() => [])], parent);
}
