import { useMemo, useState } from "preact/hooks";
import type { Resilience as Answer, Casualty, Loss } from "schedlab";
import { failNodes } from "../cluster/actions";
import { groupingKeys, ZONE } from "../cluster/model";
import { Badge } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Scroller } from "../components/Scroller";
import { Table } from "../components/Table";
import { Working } from "../components/Working";
import { keyOf } from "../engine/subject";
import { countOf, formatNumber, formatSome, shortName } from "../format";
import { useLongAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { showStep, view } from "../state/selection";
import { Refusals } from "./Refusals";

const FATES: Record<Casualty["fate"], string> = {
  Unschedulable: "no replacement fits",
  NoController: "no controller to make another",
  WaitsForNode: "not replaced until the node is deleted",
  NotEvicted: "not evicted from the dead node",
  NotReplaced: "the controller makes no other",
  Replaced: "preempted, and replaced",
};

export function Resilience({ outcome }: { outcome: Outcome }) {
  const keys = useMemo(() => groupingKeys(outcome.cluster?.nodes ?? []), [outcome]);
  const [wanted, setWanted] = useState(ZONE);
  const by = keys.includes(wanted) ? wanted : "node";
  const answer = useLongAnswer(
    (api, report) => api.resilience(outcome.input, { by }, report).then((found) => ({ found, by })),
    [by],
  );
  return (
    <Scroller label="Losses" class="page" busy={answer.pending}>
      <div class="detail">
        <div class="detail-head">
          <h2 class="question grow">What would a failure cost?</h2>
          <label class="field">
            Lose each
            <select value={by} onChange={(event) => setWanted(event.currentTarget.value)}>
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
        <Refusals diagnostics={answer.value?.found.diagnostics} outcome={outcome} />
        {answer.value && <Losses {...answer.value} />}
      </div>
    </Scroller>
  );
}

function Losses({ found: { losses, wait, alreadyUnplaced }, by }: { found: Answer; by: string }) {
  if (losses.length === 0) return null;
  const harmful = losses.filter(({ lost }) => lost > 0).length;
  return (
    <>
      <p class="answer">
        {harmful === 0
          ? "Every pod runs again after any one loss."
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

function Row({ loss: { name, pods, lost, casualties, outages }, by }: { loss: Loss; by: string }) {
  function play() {
    failNodes("", name, by === "node" ? { node: name } : { nodes: { [by]: name } }).run();
    showStep();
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
        ) : (
          <Badge tone="good">Recovers</Badge>
        )}
        {outages.length > 0 && <p>Had all its replicas there: {formatSome(outages.map(shortName))}</p>}
        {[...Map.groupBy(casualties, ({ fate }) => fate)].map(([fate, some]) => (
          <p key={fate} title={some[0]?.message}>
            <span class="name">
              {formatSome(
                some.map((pod) => shortName(keyOf(pod))),
                3,
              )}
            </span>
            <span class="hint">: {FATES[fate]}</span>
          </p>
        ))}
      </td>
      <td>
        <button type="button" aria-label={`Fail ${name}`} onClick={play}>
          Fail
        </button>
      </td>
    </tr>
  );
}
