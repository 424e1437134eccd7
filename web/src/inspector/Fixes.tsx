import { useState } from "preact/hooks";
import type { Fix } from "schedlab";
import { ActionButton } from "../components/ActionButton";
import { ToneIcon } from "../components/Badge";
import { CopyButton } from "../components/CopyButton";
import { Prose } from "../components/Prose";
import { Working } from "../components/Working";
import { edit } from "../state/actions";
import { useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { input } from "../state/project";
import { Section } from "./parts";

/** In a larger cluster the search waits to be asked for, as it takes many runs. */
export const MAX_NODES_UNASKED = 500;

export function Fixes({ pod, outcome }: { pod: string; outcome: Outcome }) {
  const [asked, setAsked] = useState(false);
  const wanted = asked || (outcome.cluster?.nodes.length ?? 0) <= MAX_NODES_UNASKED;
  const answer = useLongAnswer(wanted ? (api, report) => api.fixes(outcome.input, pod, report) : undefined, [
    pod,
  ]);
  const current = !answer.pending && input.value === outcome.input;
  const { fixes, cutShort } = answer.value ?? {};
  return (
    <Section title="Fixes" aside="Each was proved by running it">
      {!wanted && (
        <button type="button" onClick={() => setAsked(true)}>
          Search for fixes
        </button>
      )}
      <Working asked={answer} doing="Trying changes" />
      {fixes?.length === 0 && <p class="hint">None of the changes that were tried helps.</p>}
      {fixes && fixes.length > 0 && (
        <ul class="frame fixes">
          {fixes.map((fix) => (
            <li key={fix.diff}>
              <FixDescription {...fix} />
              <ActionButton
                class="accent"
                disabled={!current}
                aria-label={`Apply: ${fix.changes.join("; ")}`}
                run={() => edit((to) => to.applyFix(fix, outcome.input))}
              >
                Apply
              </ActionButton>
            </li>
          ))}
        </ul>
      )}
      {cutShort && <p class="hint">The search reached its limit of runs, so there may be others.</p>}
    </Section>
  );
}

type Described = Pick<Fix, "changes" | "outcome" | "warnings" | "diff" | "commands"> &
  Partial<Pick<Fix, "kind" | "risk" | "inCluster">> & { manifest?: string };

export function FixDescription(fix: Described) {
  const lines = fix.diff.trimEnd().split("\n");
  const kindOf = (line: string) =>
    /^(\+\+\+|---|@@) /.test(line) ? "hint" : { "+": "added", "-": "removed" }[line[0] ?? ""];
  return (
    <details class="grow">
      <summary>
        <span>
          <strong>
            <Prose text={fix.changes.join("; ")} />
          </strong>{" "}
          <span class="hint">{fix.outcome}</span>
          {fix.risk && (
            <span class="fix-risk hint">
              {fix.kind === "AddRoom" ? "Cost" : "Risk"}: {fix.risk}
            </span>
          )}
          {fix.warnings.map((warning) => (
            <span key={warning} class="fix-warning">
              <ToneIcon tone="warning" label="Warning" /> {warning}
            </span>
          ))}
        </span>
      </summary>
      {fix.diff && !fix.inCluster && (
        <pre class="code diff">
          {lines.map((line, i) => (
            <span key={i} class={kindOf(line)}>
              {line.slice(0, 500)}
              {"\n"}
            </span>
          ))}
        </pre>
      )}
      {fix.inCluster && (
        <p class="hint">It is made in the cluster. Apply tries it here, and changes nothing there.</p>
      )}
      {fix.manifest && (
        <>
          <p class="hint">In one more file:</p>
          <pre class="code">{fix.manifest}</pre>
        </>
      )}
      {fix.commands.length > 0 && (
        <>
          <pre class="code">{fix.commands.join("\n")}</pre>
          <CopyButton text={fix.commands.join("\n")} label="Copy the commands" />
        </>
      )}
    </details>
  );
}
