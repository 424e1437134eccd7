import { Dices } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Result } from "schedlab";
import { lazy } from "../components/lazy";
import { NumberField } from "../components/NumberField";
import { ReleaseOptions } from "../components/ReleaseOptions";
import { edit } from "../state/actions";
import { outcome } from "../state/outcome";
import { countOverrides } from "../state/overrides";
import { overrides } from "../state/project";
import { lostIn } from "../state/releases";

const MAX_SEED = 2 ** 32 - 1;

const PROVIDERS: Record<string, string> = { eks: "EKS", gke: "GKE", aks: "AKS", openshift: "OpenShift" };

const GatesDialog = lazy(() => import("./GatesDialog").then((module) => module.GatesDialog));

function setRelease(kubernetes: string, result: Result) {
  const lost = lostIn(kubernetes, result);
  const remark = lost.length > 0 ? `, in which ${lost.join(", ")} cannot be set` : "";
  const gates = Object.fromEntries(lost.map((name) => [name, undefined]));
  edit((to) => to.setOptions(`Chose Kubernetes ${kubernetes}${remark}`, { kubernetes }, gates));
}

const setSeed = (seed: number) => edit((to) => to.setOptions(`Set the seed to ${seed}`, { seed }));

/** The pickers for release, feature gates and seed, which write to the Scenario. */
export function RunOptions() {
  const result = outcome.value?.result;
  const { namespace } = overrides.value;
  const [showsGates, setShowsGates] = useState(false);
  const gateCount = Object.keys(result?.featureGates ?? {}).length;
  return (
    <div class="run-options">
      {result && (
        <>
          <label class="field">
            Kubernetes
            <select
              class="release"
              value={result.kubernetes}
              onChange={(event) => setRelease(event.currentTarget.value, result)}
            >
              <ReleaseOptions />
            </select>
          </label>
          <button type="button" aria-haspopup="dialog" onClick={() => setShowsGates(true)}>
            Feature gates{gateCount > 0 && ` (${gateCount})`}
          </button>
          {showsGates && <GatesDialog result={result} onClose={() => setShowsGates(false)} />}
          {result.provider && (
            <span class="hint" title="Read off the nodes, unless the Scenario or the link names a provider">
              on {PROVIDERS[result.provider] ?? result.provider}
            </span>
          )}
          <span class="field">
            Seed
            <NumberField label="Seed" value={result.seed} min={0} max={MAX_SEED} onCommit={setSeed} />
            <button
              type="button"
              class="quiet icon"
              aria-label="Next seed"
              title="The next seed breaks ties another way"
              onClick={() => setSeed((result.seed + 1) % (MAX_SEED + 1))}
            >
              <Dices />
            </button>
          </span>
          {countOverrides(overrides.value) > 0 && (
            <span class="hint">As the link says. Your first edit writes that into the Scenario.</span>
          )}
          {namespace && namespace !== "default" && (
            <span class="hint">
              Objects that name no namespace are in <span class="name">{namespace}</span>.
            </span>
          )}
        </>
      )}
      <a class="hint licences" href="./NOTICES.txt" target="_blank" rel="noopener">
        Licences
      </a>
    </div>
  );
}
