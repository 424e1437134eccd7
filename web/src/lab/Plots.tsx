import type { LabReport, LabSeries, LabVariant } from "schedlab";
import { setTo } from "../components/setTo";
import { formatSeconds } from "../format";
import { isDark } from "../shell/ThemeButton";
import { openMoment } from "../state/moment";
import { choice } from "../state/project";
import { isCrossed, lookOf } from "./lines";
import { Plot } from "./Plot";

const sweptValue = choice("");
const plotted = choice("");

interface Props {
  report: LabReport;
  variants: LabVariant[];
}

const seriesOf = ({ timeline }: LabVariant, title: string) =>
  timeline.series.find((one) => one.title === title);

export function Plots({ report }: { report: LabReport }) {
  const values = isCrossed(report) ? [...new Set(report.variants.map(({ value }) => value ?? ""))] : [];
  const value = values.includes(sweptValue.value) ? sweptValue.value : values[0];
  const variants = report.variants.filter((one) => value === undefined || one.value === value);
  const all = new Map(
    report.variants.flatMap(({ timeline }) => timeline.series.map((one) => [one.title, one])),
  );
  const waiting = [...all.values()].find(({ name }) => name === "waiting");
  const others = [...all.values()].filter((one) => one !== waiting);
  const other =
    others.find(({ title }) => title === plotted.value) ??
    others.find(({ name }) => name === "nodesInUse") ??
    others[0];
  if (!waiting) return null;
  return (
    <>
      {value !== undefined && (
        <div class="toolbar swept" role="radiogroup" aria-label={`Plot ${report.sweep} at`}>
          <span>
            Plot <code>{report.sweep}</code> at
          </span>
          {values.map((one) => (
            <label key={one} class="field">
              <input
                type="radio"
                name="swept"
                value={one}
                checked={one === value}
                onChange={setTo(sweptValue)}
              />
              {one}
            </label>
          ))}
        </div>
      )}
      <div class="plots">
        <OverTime {...{ report, variants }} series={waiting} />
        {other && <OverTime {...{ report, variants }} series={other} choices={others} />}
        <Waits {...{ report, variants }} />
      </div>
    </>
  );
}

function OverTime({
  report,
  variants,
  series,
  choices,
}: Props & { series: LabSeries; choices?: LabSeries[] }) {
  const { title, unit } = series;
  const [seed = 0] = report.seeds;
  const step = Math.max(...report.variants.map(({ timeline }) => timeline.step), 1);
  // The whole length from the start, so that the axis stands still while the lines grow.
  const played = variants.map(({ timeline }) => timeline.peaks.length);
  const length = Math.max(Math.ceil(report.length / step), ...played);
  const places = Array.from({ length }, (_, i) => (i + 0.5) * step);

  function open(line: number, stretch: number) {
    const { name, timeline } = variants[line] as LabVariant;
    openMoment({ variant: name, seed, time: timeline.peaks[stretch] ?? 0 });
  }
  const lines = variants.map((variant, line) => {
    const values = seriesOf(variant, title)?.values ?? [];
    const most = Math.max(...values, 0);
    const aside = !choices && most > 0 && (
      <button
        type="button"
        class="link"
        aria-label={`Worst moment of ${variant.name}`}
        onClick={() => open(line, values.indexOf(most))}
      >
        Worst moment
      </button>
    );
    return { name: variant.name, look: lookOf(report, variant, isDark.value), values, aside };
  });
  const heading = choices && (
    <select aria-label="What to plot" value={title} onChange={setTo(plotted)}>
      {choices.map((one) => (
        <option key={one.title}>{one.title}</option>
      ))}
    </select>
  );
  return (
    <Plot
      {...{ title, heading, unit, places, lines }}
      across="time"
      hint={choices ? `Seed ${seed}` : `Seed ${seed}. Click a spike to see the cluster at that moment.`}
      nameOf={(middle) => `${formatSeconds(middle - step / 2)} to ${formatSeconds(middle + step / 2)}`}
      onOpen={open}
    />
  );
}

function Waits({ report, variants }: Props) {
  // Often most pods do not wait at all. The plot starts shortly before the first that does.
  const firsts = variants.map(({ percentiles }) => percentiles.findIndex((wait) => wait > 0));
  const first = Math.min(...firsts.filter((percent) => percent >= 0), 101);
  const from = first > 100 ? 0 : Math.max(Math.floor((first - 1) / 10) * 10, 0);
  return (
    <Plot
      title="Waiting times"
      across="percentile"
      unit="seconds"
      places={Array.from({ length: 101 - from }, (_, i) => from + i)}
      lines={variants.map((variant) => ({
        name: variant.name,
        look: lookOf(report, variant, isDark.value),
        values: variant.percentiles.slice(from),
      }))}
      hint="By percentile, over all seeds"
      nameOf={(percent) => `${percent}% of the pods waited at most`}
    />
  );
}
