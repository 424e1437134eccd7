import { ClusterMap } from "../cluster/ClusterMap";
import { Unplaced } from "../cluster/Unplaced";
import { Badge } from "../components/Badge";
import { Place } from "../components/Place";
import { Scroller } from "../components/Scroller";
import type { Entry } from "../engine/timeline";
import { formatNumber } from "../format";
import { Expressions } from "../inspector/Expressions";
import { FilterGrid } from "../inspector/FilterGrid";
import { Section } from "../inspector/parts";
import { ScoreBars } from "../inspector/ScoreBars";
import { useAnswer } from "../state/answers";
import { outcome } from "../state/outcome";
import { Lifetimes } from "./Lifetimes";

export function MomentDetail({ entry, onChoose }: { entry: Entry; onChoose: (entry: number) => void }) {
  const { step, event, result } = entry;
  const attempt = event?.attempt;
  const moment = attempt === undefined ? { step } : { attempt };
  const { value, pending } = useAnswer(
    async (api) => ({
      moment,
      cluster: await api.cluster(moment),
      account: attempt === undefined ? undefined : await api.attempt(attempt),
    }),
    [step, attempt],
  );
  const { cluster, account } = value ?? {};
  const chosen = account?.chosen;
  const shown = outcome.value;
  const pools =
    value && "step" in value.moment && value.moment.step === shown?.step ? shown?.result.pools : undefined;
  const node = event?.object.startsWith("node/") ? event.object.slice("node/".length) : undefined;
  const when =
    attempt !== undefined
      ? "As this attempt found it"
      : step === 0
        ? "Once the input had settled"
        : `Once step ${step} had settled`;
  return (
    <Scroller label="Details" class="inspector" busy={pending}>
      <div class="detail">
        <div class="detail-head">
          <h2>{entry.text}</h2>
          <Badge tone={entry.tone}>{entry.title}</Badge>
          {result && (
            <span class="hint">
              {formatNumber(result.scheduled)} placed, {formatNumber(result.pending)} Pending
            </span>
          )}
          <span class="grow" />
          <Place at={result ?? account} />
        </div>
        {entry.message && (
          <p class="message">
            <samp>{entry.message}</samp>
          </p>
        )}
        <Lifetimes now={entry.time} onChoose={onChoose} />
        {value && cluster && (
          <Section title="The cluster" aside={when}>
            <div>
              <Unplaced cluster={cluster} moment={value.moment} />
              <ClusterMap cluster={cluster} pools={pools} ringed={chosen ?? node} />
            </div>
          </Section>
        )}
        {account && <ScoreBars nodes={account.nodes} chosen={chosen} />}
        {account && (
          <FilterGrid nodes={account.nodes} chosen={chosen} account={account} ranking={account.groups} />
        )}
        {account && <Expressions nodes={account.nodes} chosen={chosen} />}
      </div>
    </Scroller>
  );
}
