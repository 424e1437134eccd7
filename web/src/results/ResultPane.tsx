import { countOf, formatNumber } from "../format";
import { fault, outcome, rerun, running } from "../state/outcome";
import { PodList } from "./PodList";
import { Summary } from "./Summary";

export function ResultPane() {
  const result = outcome.value?.result;
  return (
    <section class="results" aria-label="Result" aria-busy={running.value !== undefined}>
      <RunProgress />
      <div class="results-body">
        {fault.value !== undefined && (
          <p class="notice error" role="alert">
            schedlab stopped: {fault.value}
            <button type="button" onClick={rerun}>
              Try again
            </button>
          </p>
        )}
        {result && <Summary result={result} />}
        {result && <PodList />}
      </div>
    </section>
  );
}

// The style sheet holds it back for a moment, so that a short run shows none.
function RunProgress() {
  if (!running.value) return null;
  const { progress } = running.value;
  return (
    <div class="run-progress">
      {progress ? (
        <label>
          Tried {formatNumber(progress.attempted)} of {countOf(progress.queued, "pod")}
          <progress value={progress.attempted} max={progress.queued} />
        </label>
      ) : (
        <label>
          Reading the files
          <progress />
        </label>
      )}
    </div>
  );
}
