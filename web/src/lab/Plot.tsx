import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type uPlot from "uplot";
import { isDark } from "../shell/ThemeButton";
import { type Chart, createChart, HEIGHT } from "./chart";
import { formatValue, type Look } from "./lines";
import { Stroke } from "./Stroke";

export interface Line {
  name: string;
  look: Look;
  /** One for each of the first places. */
  values: number[];
  /** Stands beside its name while no place is pointed at. */
  aside?: ComponentChildren;
}

interface Props extends Omit<Chart, "looks"> {
  title: string;
  /** In place of the title. */
  heading?: ComponentChildren;
  places: number[];
  lines: Line[];
  nameOf: (place: number) => string;
  /** Says how to read it, while no place is pointed at. */
  hint: string;
  /** Both are indexes. */
  onOpen?: (line: number, place: number) => void;
}

/** A spike may be one pixel wide, so a click takes the nearest point within this many to either side. */
const REACH = 6;

function nearest(plot: uPlot, lines: Line[], places: number[]) {
  const { left = 0, top = 0, idx } = plot.cursor;
  const points = lines.flatMap(({ values }, line) =>
    values.flatMap((value, place) => {
      const aside = plot.valToPos(places[place] ?? 0, "x") - left;
      if (Math.abs(aside) > REACH && place !== idx) return [];
      return { line, place, distance: Math.hypot(aside, plot.valToPos(value, "y") - top) };
    }),
  );
  return points.sort((a, b) => a.distance - b.distance)[0];
}

/** The pointer or the arrow keys read a place out. A click opens it on the nearest line, and Enter on the highest. */
export function Plot({ title, heading, across, unit, places, lines, nameOf, hint, onOpen }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const [cursor, setCursor] = useState<number>();
  const looks = lines.map(({ look }) => look);
  const form = JSON.stringify([across, unit, looks, isDark.value]);

  useLayoutEffect(() => {
    const parent = frame.current as HTMLElement;
    const made = createChart(parent, { across, unit, looks }, ({ cursor }) =>
      setCursor(cursor.idx ?? undefined),
    );
    plot.current = made;
    const fit = () => parent.clientWidth > 0 && made.setSize({ width: parent.clientWidth, height: HEIGHT });
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(parent);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [form]);

  useLayoutEffect(() => {
    plot.current?.setData([places, ...lines.map(({ values }) => places.map((_, i) => values[i] ?? null))]);
  }, [form, places, lines]);

  function point(place?: number) {
    const left = place === undefined ? -10 : plot.current?.valToPos(places[place] ?? 0, "x");
    plot.current?.setCursor({
      left: Math.max(left ?? 0, place === undefined ? -10 : 0),
      top: left === -10 ? -10 : 0,
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    const at = cursor ?? 0;
    if (event.key === "Enter") {
      const values = lines.map((line) => line.values[at] ?? -1);
      const most = Math.max(...values);
      if (most >= 0) onOpen?.(values.indexOf(most), at);
    }
    const by = { ArrowLeft: -1, ArrowRight: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (by === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (by) point(Math.min(Math.max(at + by, 0), places.length - 1));
  }

  function onClick() {
    const found = plot.current && cursor !== undefined && nearest(plot.current, lines, places);
    if (found) onOpen?.(found.line, found.place);
  }

  const place = places[cursor ?? -1];
  const readingOf = ({ values }: Line) => {
    const value = values[cursor ?? -1];
    return value === undefined ? "–" : formatValue(value, unit);
  };
  return (
    <figure class={onOpen ? "plot opens" : "plot"} aria-label={title}>
      <div class="plot-head">
        {heading ?? <h3>{title}</h3>}
        <span class="hint">{place === undefined ? hint : nameOf(place)}</span>
      </div>
      <div
        ref={frame}
        class="plot-frame"
        role="slider"
        tabIndex={0}
        aria-label={title}
        aria-valuemin={0}
        aria-valuemax={places.length - 1}
        aria-valuenow={cursor ?? 0}
        aria-valuetext={
          place === undefined
            ? hint
            : `${nameOf(place)}: ${lines.map((line) => `${line.name} ${readingOf(line)}`).join("; ")}`
        }
        onBlur={() => point()}
        onClick={onClick}
        onKeyDown={onKeyDown}
      />
      <ul class="plot-legend">
        {lines.map((line) => (
          <li key={line.name}>
            <Stroke look={line.look} />
            <span class="line-name">{line.name}</span>{" "}
            <span class="line-value">
              {place !== undefined && <strong>{readingOf(line)}</strong>}
              {line.aside}
            </span>
          </li>
        ))}
      </ul>
    </figure>
  );
}
