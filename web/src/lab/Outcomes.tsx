import type { LabFigure, LabReport } from "schedlab";
import { Badge } from "../components/Badge";
import { Scroller } from "../components/Scroller";
import { countOf } from "../format";
import { Section } from "../inspector/parts";
import { isDark } from "../shell/ThemeButton";
import { choice } from "../state/project";
import { lookOf } from "./lines";
import { Stroke } from "./Stroke";

const showsAll = choice(false);

/** The policies side by side. */
export function Outcomes({ report }: { report: LabReport }) {
  const { outcomes, variants, progress } = report;
  if (outcomes.length === 0) return null;
  const details = outcomes.filter(({ detail }) => detail).length;
  const toggle = () => {
    showsAll.value = !showsAll.value;
  };
  const soFar =
    progress.finished < progress.runs ? `From ${progress.finished} of ${progress.runs} runs. ` : "";
  return (
    <Section title="Outcomes" aside={`${soFar}The mean ± the spread across seeds. ~ is within the spread.`}>
      <Scroller label="Outcomes of each policy" class="frame outcomes">
        <table>
          <thead>
            <tr>
              <th scope="col">Outcome</th>
              {variants.map((variant) => (
                <th key={variant.name} scope="col">
                  <Stroke look={lookOf(report, variant, isDark.value)} /> {variant.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {outcomes
              .filter(({ detail }) => showsAll.value || !detail)
              .map(({ title, figures }) => (
                <tr key={title}>
                  <th scope="row">{title}</th>
                  {variants.map(({ name }, i) => (
                    <Figure key={name} figure={figures.find(({ variant }) => variant === i)} />
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </Scroller>
      {details > 0 && (
        <button type="button" class="link" aria-expanded={showsAll.value} onClick={toggle}>
          {showsAll.value ? "Show the main outcomes" : `Show all ${countOf(outcomes.length, "outcome")}`}
        </button>
      )}
    </Section>
  );
}

const TONES = { Better: "good", Worse: "error", Higher: "neutral", Lower: "neutral" } as const;

function Figure({ figure }: { figure?: LabFigure }) {
  if (!figure) return <td>–</td>;
  const { text, verdict } = figure;
  const tone = TONES[verdict as keyof typeof TONES];
  return (
    <td>
      <span class="figure">{text}</span> {tone && <Badge tone={tone}>{verdict.toLowerCase()}</Badge>}
      {verdict === "WithinSpread" && (
        <span class="hint" role="img" aria-label="within the spread" title="Within the spread">
          ~
        </span>
      )}
    </td>
  );
}
