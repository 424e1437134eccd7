import { useState } from "preact/hooks";
import type { ScaleDown as Answer, ScaleDownFix, ScaleDownNode } from "schedlab";
import { ActionButton } from "../components/ActionButton";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Prose } from "../components/Prose";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import { countOf, formatCost, formatNumber, formatShare, formatSome } from "../format";
import { FixDescription, MAX_NODES_UNASKED } from "../inspector/Fixes";
import { Section } from "../inspector/parts";
import { edit } from "../state/actions";
import { askQuestion, useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { input } from "../state/project";
import { nodeToRemove } from "../state/selection";
import { Estimate, Remarks } from "./Remarks";

const FIRST_FIXES = 4;

const savingOf = (saving?: number) => (saving ? `, which saves ${formatCost(saving)} an hour` : "");

const askAbout = (node: string) => () => {
  nodeToRemove.value = node;
};

export default function ScaleDown({ outcome }: { outcome: Outcome }) {
  const nodes = outcome.cluster?.nodes ?? [];
  const node = nodes.find(({ name }) => name === nodeToRemove.value)?.name;
  const [asked, setAsked] = useState(false);
  const searches = !outcome.cut && (asked || node !== undefined || nodes.length <= MAX_NODES_UNASKED);
  const answer = useLongAnswer(
    async (api, report) => ({
      node,
      found: await askQuestion(api, "scaleDown", outcome.soFar, { node, noFixes: !searches }, report),
    }),
    [node, searches],
  );
  const found = answer.value?.node === node ? answer.value?.found : undefined;
  const one = node === undefined ? undefined : found?.nodes[0];
  const fixes = (one ? found?.fixes.filter((_, i) => i === one.fix) : found?.fixes) ?? [];
  const current = !answer.pending && input.value === outcome.input;
  return (
    <Scroller key={node} label="Nodes to remove" class="page" busy={answer.pending}>
      <div class="detail">
        <div class="detail-head">
          <h2 class="question grow">
            {node ? `Could an autoscaler remove ${node}?` : "Which nodes could an autoscaler remove?"}
          </h2>
          {node && (
            <button type="button" onClick={askAbout("")}>
              Every node
            </button>
          )}
          {!searches && !outcome.cut && (
            <button type="button" onClick={() => setAsked(true)}>
              Search for fixes
            </button>
          )}
        </div>
        <Working asked={{ ...answer, value: found }} doing="Planning" />
        <Remarks diagnostics={found?.diagnostics} />
        {one && <OneNode {...one} />}
        {found && !one && (
          <p class="answer">
            {formatNumber(found.removable)} of {countOf(found.nodes.length, "node")} can go
            {savingOf(found.saving)}.
          </p>
        )}
        <Estimate diagnostics={found?.diagnostics} />
        {fixes.length > 0 && <Fixes fixes={fixes} outcome={outcome} current={current} />}
        {one && !one.removable && searches && fixes.length === 0 && (
          <p class="hint">None of the changes that were tried lets it go.</p>
        )}
        {outcome.cut && <p class="hint">Fixes are offered after the last step.</p>}
        {found?.cutShort && !one && (
          <p class="hint">Not every fix was tried. Choose a node to try those for it.</p>
        )}
        {found && !one && found.nodes.length > 0 && <Verdicts {...found} />}
      </div>
    </Scroller>
  );
}

function Fixes({ fixes, outcome, current }: { fixes: ScaleDownFix[]; outcome: Outcome; current: boolean }) {
  // The others are lesser forms of the leading ones.
  const cap = Math.min(fixes.filter(({ leading }) => leading).length || 1, FIRST_FIXES);
  return (
    <Section title="Fixes" aside="Each was proved by planning again">
      <Capped key={cap} items={fixes} cap={cap} noun="fixes">
        {(shown) => (
          <ul class="frame fixes">
            {shown.map((fix) => (
              <li key={fix.changes.join()}>
                <FixDescription
                  {...fix}
                  outcome={`Then ${countOf(fix.freed, "more node")} can go${savingOf(fix.saving)}: ${formatSome(fix.nodes, 3)}.`}
                />
                {/* The edits alone would make only a part of such a fix. */}
                {fix.commands.length > 0 ? (
                  <Badge tone="neutral">Needs kubectl</Badge>
                ) : (
                  <ActionButton
                    class="accent"
                    disabled={!current}
                    aria-label={`Apply: ${fix.changes.join("; ")}`}
                    run={() => edit((to) => to.applyScaleDownFix(fix, outcome.input))}
                  >
                    Apply
                  </ActionButton>
                )}
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </Section>
  );
}

const whyOf = ({ message, moves }: ScaleDownNode) =>
  message ?? (moves ? `${countOf(moves.length, "pod")} would fit elsewhere` : "no pod has to move");

function Verdict({ removable, reason, podReason }: ScaleDownNode) {
  if (removable) return <Badge tone="good">Can go</Badge>;
  return (
    <Badge tone={reason && !podReason ? "neutral" : "warning"}>{podReason ?? reason ?? "Unneeded"}</Badge>
  );
}

/** What a person can act on comes first: those that can go, those that a pod holds, and then the emptiest. */
const rankOf = ({ removable, unneeded, pod }: ScaleDownNode) => (removable ? 0 : unneeded ? 1 : pod ? 2 : 3);

function Verdicts({ nodes }: Answer) {
  const sorted = nodes.toSorted(
    (a, b) => rankOf(a) - rankOf(b) || (a.utilization ?? 0) - (b.utilization ?? 0),
  );
  return (
    <Section title="Nodes" aside="Choose one for all that holds it, and its own fix">
      <Capped items={sorted} cap={25} noun="nodes">
        {(shown) => (
          <Table label="Each node's verdict" stacks columns={["Node", "Pool", "Requested", "Verdict"]}>
            {shown.map((node) => (
              <tr key={node.name}>
                <th scope="row">
                  <button type="button" class="link name verdict-node" onClick={askAbout(node.name)}>
                    {node.name}
                  </button>
                </th>
                <td>{node.pool}</td>
                <td>
                  {node.utilization !== undefined && `${formatShare(node.utilization)} ${node.resource}`}
                </td>
                <td class="wordy">
                  <Verdict {...node} /> <Prose text={whyOf(node)} />
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Capped>
    </Section>
  );
}

function OneNode(node: ScaleDownNode) {
  const { name, removable, pod, also = [], moves = [] } = node;
  return (
    <>
      <p class="answer">
        <Ref kind="node" id={name} /> {removable ? "can go" : "stays"}: <Prose text={whyOf(node)} />.
      </p>
      <dl class="facts">
        <div>
          <dt>Verdict</dt>
          <dd>
            <Verdict {...node} />
          </dd>
        </div>
        {pod && (
          <div>
            <dt>Held by</dt>
            <dd>
              <Ref kind="pod" id={pod} />
            </dd>
          </div>
        )}
        {also.map(({ message }) => (
          <div key={message}>
            <dt>Next</dt>
            <dd>
              <Prose text={message} />
            </dd>
          </div>
        ))}
        {moves.map((move) => (
          <div key={move.pod}>
            <dt>Would fit</dt>
            <dd>
              <Ref kind="pod" id={move.pod} /> on <Ref kind="node" id={move.node} />
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
