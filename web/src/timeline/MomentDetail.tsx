import { ClusterMap } from "../cluster/ClusterMap";
import { findPod, ownerOf } from "../cluster/model";
import { Badge } from "../components/Badge";
import { Place } from "../components/Place";
import { Scroller } from "../components/Scroller";
import { formatNumber } from "../format";
import { FilterGrid } from "../inspector/FilterGrid";
import { Section } from "../inspector/parts";
import { ScoreBars } from "../inspector/ScoreBars";
import { useAnswer } from "../state/answers";
import type { Entry } from "./entries";

export function MomentDetail({ entry }: { entry: Entry }) {
  const { step, event, result } = entry;
  const attempt = event?.attempt;
  const { value, pending } = useAnswer(
    async (api) =>
      attempt === undefined
        ? { cluster: await api.clusterAt({ step }) }
        : { cluster: await api.clusterAt({ attempt }), nodes: await api.explainAttempt(attempt) },
    [step, attempt],
  );
  const { cluster, nodes = [] } = value ?? {};
  const found =
    cluster && event && findPod(cluster, `${event.namespace}/${event.object.replace(/^pod\//, "")}`);
  const owner = found ? ownerOf(cluster, found.pod) : undefined;
  const chosen = event?.reason === "Scheduled" ? event.message.split(" ").at(-1) : undefined;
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
          <Place at={result ?? owner} />
        </div>
        {entry.message && (
          <p class="message">
            <samp>{entry.message}</samp>
          </p>
        )}
        {cluster && (
          <Section title="The cluster" aside={when}>
            <ClusterMap cluster={cluster} />
          </Section>
        )}
        <ScoreBars nodes={nodes} chosen={chosen} />
        <FilterGrid nodes={nodes} chosen={chosen} fallback={owner} />
      </div>
    </Scroller>
  );
}
