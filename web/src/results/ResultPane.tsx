import { computed } from "@preact/signals";
import type { Progress } from "schedlab";
import { ClusterPanel } from "../cluster/ClusterPanel";
import { Delayed } from "../components/Delayed";
import { lazy } from "../components/lazy";
import { Notice } from "../components/Notice";
import { Place } from "../components/Place";
import { Tabs } from "../components/Tabs";
import type { YamlProgress } from "../engine/session";
import { countOf, formatNumber } from "../format";
import { hasUnplayedLoad } from "../state/lab";
import { fault, findings, outcome, rerun, running } from "../state/outcome";
import { view } from "../state/selection";
import { LATER_VIEWS, VIEWS } from "../state/views";
import { FailedSteps } from "./FailedSteps";
import { StepPicker } from "./StepPicker";
import { Summary } from "./Summary";

const PANELS = new Map(Object.entries(LATER_VIEWS).map(([name, load]) => [name, lazy(load)]));

const isBusy = computed(() => running.value !== undefined);

function showLab() {
  view.value = "Lab";
}

export function ResultPane() {
  const shown = outcome.value;
  // The lab has runs of its own, and says itself how they stand.
  const isLab = view.value === "Lab";
  const stale = !isLab && findings.value?.stale;
  const Panel = PANELS.get(view.value) ?? ClusterPanel;
  return (
    <section class="results" aria-label="Result" aria-busy={isBusy}>
      <div class="bar">
        <Tabs
          label="Views"
          panel="view"
          tabs={VIEWS.map((id) => ({ id, label: id }))}
          chosen={view.value}
          onChoose={(id) => {
            view.value = id;
          }}
        />
        {!isLab && <Summary />}
      </div>
      {!(isLab && shown) && <RunProgress />}
      {fault.value !== undefined && (
        <Notice tone="error" action={{ label: "Try again", run: () => rerun() }}>
          schedlab stopped: {fault.value}
        </Notice>
      )}
      {stale && (
        <Notice tone="warning" action={{ label: "Show what still runs", run: () => rerun(true) }}>
          <strong>Stale.</strong> The text has an error, so this is the last good result.
        </Notice>
      )}
      {shown?.broken && shown.cluster && !stale && !isLab && (
        <Notice tone="warning">
          What has an error is left out of this result.{" "}
          <Place at={findings.value?.diagnostics.find(({ severity }) => severity === "error")} />
        </Notice>
      )}
      {hasUnplayedLoad.value && !isLab && (
        <Notice tone="neutral" action={{ label: "Play it in the Lab", run: showLab }}>
          A Load's pods arrive only while a step waits, so this view has none of them.
        </Notice>
      )}
      {!isLab && <StepPicker steps={shown?.steps ?? []} />}
      {view.value === "Cluster" && <FailedSteps steps={shown?.result.steps ?? []} />}
      <div id="view" class={stale ? "view stale" : "view"} role="tabpanel" aria-label={view.value}>
        {shown && (shown.cluster || isLab) && <Panel key={shown.draft.key} outcome={shown} />}
        {shown && !shown.cluster && !isLab && (
          <p class="empty">
            Nothing is scheduled, since the scheduler's configuration or the release was refused. The errors
            under the editor say why.
          </p>
        )}
      </div>
    </section>
  );
}

function describeProgress(progress?: Progress | YamlProgress) {
  if (!progress) return { text: outcome.value ? "Reading the files" : "Loading the scheduler" };
  if ("parsed" in progress)
    return {
      text: "Reading YAML. The same as JSON is far faster",
      value: progress.parsed,
      max: progress.bytes,
    };
  const { attempted, queued } = progress;
  return {
    text: `Tried ${formatNumber(attempted)} of ${countOf(queued, "pod")}`,
    value: attempted,
    max: queued,
  };
}

function RunProgress() {
  if (!running.value) return null;
  const { text, ...bar } = describeProgress(running.value.progress);
  return (
    <Delayed>
      <label class="working run-progress">
        {text}
        <progress key={!running.value.progress} {...bar} />
      </label>
    </Delayed>
  );
}
