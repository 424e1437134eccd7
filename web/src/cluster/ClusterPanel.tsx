import { useMemo, useState } from "preact/hooks";
import type { ClusterView } from "schedlab";
import { Scroller } from "../components/Scroller";
import { useAccount } from "../inspector/account";
import { Inspector } from "../inspector/Inspector";
import { useAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { lastStep, step, subject } from "../state/selection";
import { ClusterMap, grouping } from "./ClusterMap";
import { Found } from "./Found";
import { groupingKeys } from "./model";
import { StepPicker } from "./StepPicker";
import { Workloads } from "./Workloads";

export function ClusterPanel({ outcome }: { outcome: Outcome }) {
  const [query, setQuery] = useState("");
  const number = step.value;
  const atEnd = number === lastStep.value;
  const earlier = useAnswer(atEnd ? undefined : (api) => api.cluster({ step: number }), [number]);
  const cluster = (earlier.value ?? outcome.cluster) as ClusterView;
  const keys = useMemo(() => groupingKeys(cluster.nodes), [cluster]);
  const { workloads = [] } = outcome.result;
  const { kind, id } = subject.value ?? {};
  const account = useAccount(outcome, kind === "pod" && atEnd ? id : undefined);
  const ringed = kind === "node" ? id : account.value?.explanation.pod.node;

  if (cluster.nodes.length + cluster.pending.total + outcome.result.pods.length === 0) {
    return <p class="empty">Write some nodes and pods, open your own files, or pick an example.</p>;
  }
  return (
    <div class="split-view">
      <div class="toolbar view-toolbar">
        <label class="field">
          Group by
          <select
            class="grouping"
            value={keys.includes(grouping.value) ? grouping.value : ""}
            onChange={(event) => {
              grouping.value = event.currentTarget.value;
            }}
          >
            <option value="">nothing</option>
            {keys.map((key) => (
              <option key={key} value={key}>
                {key.replace(/^(topology\.|node\.)?kubernetes\.io\//, "")}
              </option>
            ))}
          </select>
        </label>
        <StepPicker steps={outcome.result.steps ?? []} />
        <input
          type="search"
          class="finder"
          aria-label="Find"
          placeholder="Find by name"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <Scroller label="Nodes and pods" class="map" busy={earlier.pending}>
        {query.trim() !== "" && (
          <Found cluster={cluster} workloads={workloads} step={number} query={query.trim()} />
        )}
        {atEnd && <Workloads key={cluster.detailed} workloads={workloads} cap={cluster.detailed ? 10 : 2} />}
        <ClusterMap cluster={cluster} decided={atEnd ? outcome.result.pods : undefined} ringed={ringed} />
      </Scroller>
      <Inspector outcome={outcome} cluster={cluster} account={account} />
    </div>
  );
}
