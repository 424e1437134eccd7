import { signal } from "@preact/signals";
import { Pin } from "lucide-preact";
import { ReleaseOptions } from "../components/ReleaseOptions";
import { Scroller } from "../components/Scroller";
import { Working } from "../components/Working";
import type { Api } from "../engine/engine";
import type { Input } from "../engine/input";
import type { OnProgress } from "../engine/what-if";
import { useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { choice } from "../state/project";
import { gatesOf, isOn, lostIn, onOrOff, switched } from "../state/releases";
import { Differences } from "./Differences";
import { Remarks } from "./Remarks";

/** It outlasts the draft, so that two drafts can be compared. */
const pinned = signal<{ title: string; input: Input }>();
/**
 * If set, these same files are compared under another release, or with a gate switched. `from` was in force when
 * the release was chosen.
 */
const variant = choice<{ from: string; to: string } | { gate: string } | undefined>(undefined);

interface Side {
  name: string;
  input: Input;
  /** The gates that its release lacks or locks. */
  lost?: string[];
}

/** `other` is a release or a gate. */
function sidesOfVariant({ soFar, result }: Outcome): { other: string; sides: [Side, Side] } | undefined {
  const chosen = variant.value;
  if (!chosen) return undefined;
  if ("gate" in chosen) {
    const { gate } = chosen;
    if (!gatesOf(result.kubernetes).some(({ name }) => name === gate)) return undefined;
    const on = isOn(result, gate);
    const featureGates = { ...soFar.featureGates, ...switched(result, gate, !on) };
    const second = { name: `Gate ${onOrOff(!on)}`, input: { ...soFar, featureGates } };
    return { other: gate, sides: [{ name: `Gate ${onOrOff(on)}`, input: soFar }, second] };
  }
  const under = (name: string): Side =>
    name === result.kubernetes
      ? { name, input: soFar }
      : { name, input: { ...soFar, kubernetes: name }, lost: lostIn(name, result) };
  // Once the draft has moved to that release, the other side is the one that it left.
  return chosen.to === result.kubernetes
    ? { other: chosen.from, sides: [under(chosen.from), under(chosen.to)] }
    : { other: chosen.to, sides: [under(result.kubernetes), under(chosen.to)] };
}

async function compare(api: Api, sides: [Side, Side], report: OnProgress) {
  const inputOf = ({ input, lost }: Side) => (lost?.length ? api.withoutGates(input, lost) : input);
  const [first, second] = [await inputOf(sides[0]), await inputOf(sides[1])];
  return { found: await api.compare(first, second, report), second, names: sides.map(({ name }) => name) };
}

export function Compare({ outcome }: { outcome: Outcome }) {
  const { soFar, step, steps, draft, result } = outcome;
  const pin = pinned.value;
  const withPin: [Side, Side] | undefined = pin && [
    { name: "Pinned", input: pin.input },
    { name: "Now", input: soFar },
  ];
  const { other = "", sides = withPin } = sidesOfVariant(outcome) ?? {};
  const answer = useLongAnswer(sides && ((api, report) => compare(api, sides, report)), [other, pin]);
  const gates = gatesOf(result.kubernetes);

  function choose(value: string) {
    if (gates.some(({ name }) => name === value)) variant.value = { gate: value };
    else variant.value = value ? { from: result.kubernetes, to: value } : undefined;
  }

  function pinThis() {
    pinned.value = {
      title: draft.title.value + (step < steps.length ? `, after step ${step}` : ""),
      input: soFar,
    };
    variant.value = undefined;
  }

  return (
    <Scroller label="Comparison" class="page" busy={answer.pending}>
      <div class="detail">
        <div class="detail-head">
          <h2 class="question grow">What does a change do?</h2>
          <button type="button" class={sides ? "" : "primary"} onClick={pinThis}>
            <Pin /> Pin this run
          </button>
          <label class="field">
            Compare with
            <select class="other-side" value={other} onChange={(event) => choose(event.currentTarget.value)}>
              <option value="">{pin ? `the pinned run (${pin.title})` : "a pinned run"}</option>
              <ReleaseOptions prefix="Kubernetes " disabled={result.kubernetes} />
              <optgroup label="A feature gate">
                {gates.map(({ name }) => (
                  <option key={name} value={name}>
                    {name} {onOrOff(!isOn(result, name))}
                  </option>
                ))}
              </optgroup>
            </select>
          </label>
        </div>
        {!sides && (
          <ul class="how">
            <li class="frame">
              <h3>Before and after an edit</h3>
              <p>
                Pin this run, and then change anything. You see which pods move, stop fitting or start to.
              </p>
            </li>
            <li class="frame">
              <h3>Before and after an upgrade</h3>
              <p>
                Compare with another release, or switch a feature gate. Each pod that differs comes with the
                behaviour that caused it.
              </p>
            </li>
          </ul>
        )}
        {sides?.map(
          ({ name, lost = [] }) =>
            lost.length > 0 && (
              <p key={name} class="hint">
                {name} runs without {lost.join(", ")}, which cannot be set there.
              </p>
            ),
        )}
        <Working asked={answer} doing="Running both" />
        <Remarks diagnostics={answer.value?.found.diagnostics} />
        {answer.value && <Differences {...answer.value} />}
      </div>
    </Scroller>
  );
}
