import { useMemo } from "preact/hooks";
import type { Resilience as Answer, Casualty, Loss } from "schedlab";
import { failNodes } from "../cluster/actions";
import { groupingKeys, ZONE } from "../cluster/model";
import { describeChanges } from "../cluster/pools";
import { ActionButton } from "../components/ActionButton";
import { Badge } from "../components/Badge";
import { Capped, Some } from "../components/Capped";
import { Prose } from "../components/Prose";
import { Scroller } from "../components/Scroller";
import { setTo } from "../components/setTo";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import { keyOf } from "../engine/subject";
import { countOf, formatNumber, shortName } from "../format";
import { askQuestion, useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { choice } from "../state/project";
import { view } from "../state/selection";
import { Remarks } from "./Remarks";

const FATES: Record<Casualty["fate"], string> = {
  Unschedulable: "no replacement fits",
  NoController: "no controller to make another",
  WaitsForNode: "not replaced until the node is deleted",
  WaitsForDisk: "the replacement waits for its disk",
  WaitsForDevices: "the replacement waits for its devices",
  NotEvicted: "not evicted from the dead node",
  NotReplaced: "the controller makes no other",
  Unknown: "cannot be judged without its claim",
  Replaced: "preempted, and replaced",
};

const wanted = choice(ZONE);

const fateOf = ({ fate, recovers }: Casualty) =>
  fate === "WaitsForNode" && recovers === false
    ? "not replaced, and deleting the node does not help"
    : FATES[fate];

export default function Resilience({ outcome }: { outcome: Outcome }) {
  const keys = useMemo(() => groupingKeys(outcome.cluster?.nodes ?? []), [outcome]);
  const by = keys.includes(wanted.value) ? wanted.value : "node";
  const answer = useLongAnswer(
    (api, report) =>
      askQuestion(api, "resilience", outcome.soFar, { by }, report).then((found) => ({ found, by })),
    [by],
  );
  return (
    <Scroller label="Losses" class="page" busy={answer.pending}>
      <div class="detail">
        <div class="detail-head">
          <h2 class="question grow">What would a failure cost?</h2>
          <label class="field">
            Lose each
            <select value={by} onChange={setTo(wanted)}>
              <option value="node">node</option>
              {keys.map((key) => (
                <option key={key} value={key}>
                  {key === ZONE ? "zone" : key}
                </option>
              ))}
            </select>
          </label>
        </div>
        <Working asked={answer} doing="Failing each in turn" />
        <Remarks diagnostics={answer.value?.found.diagnostics} />
        {answer.value && <Losses {...answer.value} />}
      </div>
    </Scroller>
  );
}

function Losses({ found: { losses, wait, alreadyUnplaced }, by }: { found: Answer; by: string }) {
  if (losses.length === 0) return null;
  const harmful = losses.filter(({ lost }) => lost > 0).length;
  const judged = losses.some(({ unknown }) => unknown > 0) ? " that can be judged" : "";
  return (
    <>
      <p class="answer">
        {harmful === 0
          ? `Every pod${judged} runs again after any one loss.`
          : `Pods stay down after ${formatNumber(harmful)} of ${formatNumber(losses.length)} possible losses.`}
      </p>
      <p class="hint">
        Each is judged {wait} after it.
        {alreadyUnplaced > 0 &&
          ` ${countOf(alreadyUnplaced, "pod")} had no place before, for which no loss is blamed.`}
      </p>
      <Capped items={losses.toSorted((a, b) => b.lost - a.lost)} cap={25} noun="losses">
        {(shown) => (
          <Table label="Each loss" stacks columns={["Lost", "Pods there", "Outcome", "Try it"]}>
            {shown.map((loss) => (
              <Row key={loss.name} loss={loss} by={by} />
            ))}
          </Table>
        )}
      </Capped>
    </>
  );
}

const causeOf = ({ message = "", because = message, preemptedBy }: Casualty) =>
  preemptedBy ? `Preempted by ${shortName(preemptedBy)}. ${because}` : because;

function Names({ ids }: { ids: string[] }) {
  return (
    <Some items={ids} cap={3}>
      {(id) => <span class="name">{shortName(id)}</span>}
    </Some>
  );
}

function Row({
  loss: { name, pods, lost, unknown, casualties, outages, pools },
  by,
}: {
  loss: Loss;
  by: string;
}) {
  function play() {
    failNodes("", name, by === "node" ? { node: name } : { nodes: { [by]: name } }).run();
    view.value = "Cluster";
  }
  return (
    <tr>
      <th scope="row" class="name">
        {name}
      </th>
      <td>{formatNumber(pods)}</td>
      <td class="wordy">
        {lost > 0 ? (
          <Badge tone="error">{countOf(lost, "pod")} down</Badge>
        ) : unknown > 0 ? (
          <Badge tone="warning">Unknown</Badge>
        ) : (
          <Badge tone="good">Recovers</Badge>
        )}
        {pools && <p>{describeChanges(pools)}</p>}
        {outages.length > 0 && (
          <p>
            Had all its replicas there: <Names ids={outages} />
          </p>
        )}
        {[...Map.groupBy(casualties, fateOf)].map(([fate, some]) => (
          <div key={fate} class="fate">
            <p>
              <Names ids={some.map(keyOf)} />: {fate}
            </p>
            {some.some(causeOf) && (
              <details>
                <summary class="hint">Why</summary>
                {[...Map.groupBy(some, causeOf)].map(([cause, own]) => (
                  <p key={cause} class="hint">
                    <Names ids={own.map(keyOf)} />: <Prose text={cause} />
                  </p>
                ))}
              </details>
            )}
          </div>
        ))}
      </td>
      <td>
        <ActionButton aria-label={`Fail ${name}`} run={play}>
          Fail
        </ActionButton>
      </td>
    </tr>
  );
}
