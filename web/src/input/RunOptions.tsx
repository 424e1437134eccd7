import { Dices } from "lucide-preact";
import { NumberField } from "../components/NumberField";
import { edit } from "../state/actions";
import { knownReleases, outcome } from "../state/outcome";
import { countOverrides } from "../state/overrides";
import { overrides } from "../state/project";

const MAX_SEED = 2 ** 32 - 1;

const PROVIDERS: Record<string, string> = { eks: "EKS", gke: "GKE", aks: "AKS", openshift: "OpenShift" };

const setRelease = (name: string) =>
  edit((to) => to.setOption(`Chose Kubernetes ${name}`, "kubernetes", name));
const setSeed = (seed: number) => edit((to) => to.setOption(`Set the seed to ${seed}`, "seed", seed));

/** The pickers for release and seed, which write to the Scenario. */
export function RunOptions() {
  const result = outcome.value?.result;
  const { namespace } = overrides.value;
  return (
    <div class="run-options">
      {result && (
        <>
          <label class="field">
            Kubernetes
            <select value={result.kubernetes} onChange={(event) => setRelease(event.currentTarget.value)}>
              {knownReleases.value.map(({ name, patch }) => (
                <option key={name} value={name} title={`As ${patch} decides`}>
                  {name}
                </option>
              ))}
            </select>
          </label>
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
