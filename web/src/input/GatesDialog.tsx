import type { Result } from "schedlab";
import { Badge } from "../components/Badge";
import { Dialog } from "../components/Dialog";
import { Prose } from "../components/Prose";
import { edit } from "../state/actions";
import { gatesOf, isOn, isUsuallyOn, onOrOff, switched } from "../state/releases";

/** A switch for each feature gate of the release. The Scenario keeps those that are not as by default. */
export function GatesDialog({ result, onClose }: { result: Result; onClose: () => void }) {
  const gates = gatesOf(result.kubernetes);
  function turn(name: string, on: boolean) {
    const changed = switched(result, name, on);
    const written = gates
      .filter((gate) => gate.name in changed)
      .map((gate) => [gate.name, isUsuallyOn(result, gate) === on ? undefined : on]);
    const description = `Turned ${onOrOff(on)} ${Object.keys(changed).join(", ")}`;
    edit((to) => to.setOptions(description, {}, Object.fromEntries(written)));
  }
  return (
    <Dialog title={`Feature gates of ${result.kubernetes}`} onClose={onClose}>
      <p class="hint">
        These can change a decision. Each switch edits <code>featureGates</code> in the Scenario.
      </p>
      <ul class="gates">
        {gates.map(({ name, stage, effect, default: usual }) => (
          <li key={name}>
            <label class="field">
              <input
                type="checkbox"
                role="switch"
                checked={isOn(result, name)}
                aria-checked={isOn(result, name)}
                onClick={(event) => {
                  // It moves once the text has changed.
                  event.preventDefault();
                  turn(name, !isOn(result, name));
                }}
              />
              {name}
            </label>
            <span class="hint">
              {stage}, {onOrOff(usual)} by default
            </span>
            {isOn(result, name) !== usual && <Badge tone="warning">Changed</Badge>}
            <p class="hint">
              <Prose text={effect} />
            </p>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
