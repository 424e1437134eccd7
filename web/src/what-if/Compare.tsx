import { signal } from "@preact/signals";
import { Pin } from "lucide-preact";
import { Scroller } from "../components/Scroller";
import { Working } from "../components/Working";
import type { Input } from "../engine/input";
import { useLongAnswer } from "../state/answers";
import { knownReleases, type Outcome } from "../state/outcome";
import { choice } from "../state/project";
import { Differences } from "./Differences";
import { Remarks } from "./Remarks";

/** It outlasts the draft, so that two drafts can be compared. */
const pinned = signal<{ title: string; input: Input }>();
/** If set, these same files are compared under another release. `from` was in force when that was chosen. */
const releases = choice<{ from: string; to: string } | undefined>(undefined);

export function Compare({ outcome }: { outcome: Outcome }) {
  const { soFar, step, steps, draft, result } = outcome;
  const pin = pinned.value;
  const { from = "", to = "" } = releases.value ?? {};
  // Once the draft has moved to that release, the other side is the one that it left.
  const pair = to === result.kubernetes ? [from, to] : [result.kubernetes, to];
  const other = to && (to === result.kubernetes ? from : to);
  const under = (kubernetes?: string) =>
    kubernetes === result.kubernetes ? soFar : { ...soFar, kubernetes };
  const sides: [Input, Input] | undefined = other
    ? [under(pair[0]), under(pair[1])]
    : pin && [pin.input, soFar];
  const names = other ? pair : ["Pinned", "Now"];
  const answer = useLongAnswer(
    sides &&
      (async (api, report) => ({ found: await api.compare(...sides, report), second: sides[1], names })),
    [other, pin],
  );

  function pinThis() {
    pinned.value = {
      title: draft.title.value + (step < steps.length ? `, after step ${step}` : ""),
      input: soFar,
    };
    releases.value = undefined;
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
            <select
              value={other}
              onChange={({ currentTarget: { value } }) => {
                releases.value = value ? { from: result.kubernetes, to: value } : undefined;
              }}
            >
              <option value="">{pin ? `the pinned run (${pin.title})` : "a pinned run"}</option>
              {knownReleases.value.map(({ name }) => (
                <option key={name} value={name} disabled={name === result.kubernetes}>
                  Kubernetes {name}
                </option>
              ))}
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
                Compare with another release. Each pod that differs comes with the behaviour that caused it.
              </p>
            </li>
          </ul>
        )}
        <Working asked={answer} doing="Running both" />
        <Remarks diagnostics={answer.value?.found.diagnostics} />
        {answer.value && <Differences {...answer.value} />}
      </div>
    </Scroller>
  );
}
