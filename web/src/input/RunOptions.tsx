import { Dices } from "lucide-preact";
import { NumberField } from "../components/NumberField";
import { edit } from "../state/actions";
import { useAnswer } from "../state/answers";
import { outcome } from "../state/outcome";
import { overrides } from "../state/project";

const MAX_SEED = 2 ** 32 - 1;

const setRelease = (name: string) =>
  edit((to) => to.setOption(`Chose Kubernetes ${name}`, "kubernetes", name));
const setSeed = (seed: number) => edit((to) => to.setOption(`Set the seed to ${seed}`, "seed", seed));

function dropOverrides() {
  overrides.value = { ...overrides.value, kubernetes: undefined, seed: undefined };
}

/** The pickers for release and seed, which write to the Scenario. */
export function RunOptions() {
  const result = outcome.value?.result;
  const releases = useAnswer(result && ((api) => api.releases())).value ?? [];
  const isFixed = overrides.value.kubernetes !== undefined || overrides.value.seed !== undefined;
  return (
    <div class="run-options">
      {result && (
        <>
          <label class="field">
            Kubernetes
            <select value={result.kubernetes} onChange={(event) => setRelease(event.currentTarget.value)}>
              {releases.toReversed().map(({ name, patch }) => (
                <option key={name} value={name} title={`As ${patch} decides`}>
                  {name}
                </option>
              ))}
            </select>
          </label>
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
          {isFixed && (
            <span class="hint">
              Set by the link.{" "}
              <button type="button" class="link" onClick={dropOverrides}>
                Follow the text
              </button>
            </span>
          )}
        </>
      )}
    </div>
  );
}
