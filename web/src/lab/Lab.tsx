import { Delayed } from "../components/Delayed";
import { Notice } from "../components/Notice";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Scroller } from "../components/Scroller";
import { countOf, formatSeconds, formatShare } from "../format";
import { cancelLab, type LabState, labFindings, labState, playAgain } from "../state/lab";
import { moment } from "../state/moment";
import { draft } from "../state/project";
import { shelf } from "../state/shelf";
import { Moment } from "./Moment";
import { Outcomes } from "./Outcomes";
import { Plots } from "./Plots";
import { Shelf } from "./Shelf";
import { SlowPods } from "./SlowPods";
import "./lab.css";

export function Lab() {
  const state = labState.value?.draft === draft.value ? labState.value : undefined;
  const opened = moment.value;
  return (
    <div class="lab">
      {opened && <Moment moment={opened} variants={state?.report?.variants ?? []} />}
      {/* It keeps its place behind a moment, so that the way back ends where it began. */}
      <div class="lab-report" inert={opened !== undefined}>
        {state && <Report state={state} />}
      </div>
    </div>
  );
}

function Report({ state }: { state: LabState }) {
  const { status, report, isOld } = state;
  const errors = labFindings.value?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
  const [error] = errors;
  if (error?.code === "no-load" && errors.length === 1) return <Invitation />;
  const isStale = isOld && status !== "playing";
  return (
    <>
      {status === "failed" && (
        <Notice tone="error" action={{ label: "Try again", run: playAgain }}>
          The lab stopped: {state.fault}
        </Notice>
      )}
      {error && (
        <Notice tone={isOld && report ? "warning" : "error"}>
          <p class="sentence">
            {isOld && (
              <strong>{report ? "Stale: this is the last good result. " : "Nothing is played. "}</strong>
            )}
            <Prose text={error.message} /> <Place at={error} />
          </p>
        </Notice>
      )}
      <Scroller label="Experiment" class={isStale ? "page stale" : "page"} busy={status === "playing"}>
        <div class="detail">
          <div class="detail-head lab-head">
            <h2 class="question">How do the policies compare?</h2>
            <span class="hint">
              {report && `${formatSeconds(report.length)} of load, ${countOf(report.seeds.length, "seed")}`}
              {report?.sweep && `, for each value of ${report.sweep}`}
            </span>
            <Standing state={state} />
          </div>
          {report && (
            <>
              <ul class="verdicts" aria-label="Verdicts">
                {report.variants.map(({ name, summary }) => summary && <li key={name}>{summary}</li>)}
              </ul>
              {report.variants.length === 1 && (
                <p class="hint">
                  There is one policy. To compare several, add an Experiment: Ctrl-Space in an empty document
                  has a template.
                </p>
              )}
              <Plots report={report} />
              <Outcomes report={report} />
              <SlowPods report={report} />
            </>
          )}
        </div>
      </Scroller>
    </>
  );
}

function Standing({ state: { status, share, report } }: { state: LabState }) {
  if (status === "playing") {
    return (
      <Delayed>
        <label class="working">
          Playing
          <progress value={share} />
        </label>
        <button type="button" onClick={cancelLab}>
          Cancel
        </button>
      </Delayed>
    );
  }
  if (status !== "cancelled") return null;
  return (
    <>
      <span role="status">
        Cancelled at {formatShare(share)}
        {report && `, after ${report.progress.finished} of ${countOf(report.progress.runs, "run")}`}
      </span>
      <button type="button" onClick={playAgain}>
        Play again
      </button>
    </>
  );
}

function Invitation() {
  return (
    <Scroller label="Experiment" class="page" busy={false}>
      <div class="detail">
        <h2 class="question">Which policy would serve your load best?</h2>
        <p class="answer">
          The lab plays the same arriving pods under each policy, and compares waits, use and cost. These
          files have no Load yet. Press Ctrl-Space in an empty document for the templates Load and
          StandInPlugin.
        </p>
        <h3>Or start from the shelf</h3>
        <Shelf policies={shelf} />
      </div>
    </Scroller>
  );
}
