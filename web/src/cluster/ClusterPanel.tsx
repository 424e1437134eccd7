import { useMemo, useState } from "preact/hooks";
import type { ClusterView } from "schedlab";
import { Scroller } from "../components/Scroller";
import { Inspector } from "../inspector/Inspector";
import { useAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { lastStep, step } from "../state/selection";
import { ClusterMap, grouping } from "./ClusterMap";
import { Found } from "./Found";
import { groupingKeys } from "./model";
import { StepPicker } from "./StepPicker";
import { Workloads } from "./Workloads";

export function ClusterPanel({ outcome }: { outcome: Outcome }) {
  const [query, setQuery] = useState("");
  const number = step.value;
  const atEnd = number === lastStep.value;
  const earlier = useAnswer(atEnd ? undefined : (api) => api.clusterAt({ step: number }), [number]);
  const cluster = (earlier.value ?? outcome.cluster) as ClusterView;
  const keys = useMemo(() => groupingKeys(cluster.nodes), [cluster]);

  if (cluster.nodes.length + cluster.pending.length + outcome.result.pods.length === 0) {
    return <p class="empty">Write some nodes and pods, open your own files, or pick an example.</p>;
  }
  return (
    <div class="split-view">
      <div class="toolbar view-toolbar">
        <label class="field">
          Group by
          <select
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
          placeholder="Find a pod or node"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <Scroller label="Nodes and pods" class="map" busy={earlier.pending}>
        {query.trim() !== "" && <Found cluster={cluster} query={query.trim()} />}
        {atEnd && <Workloads workloads={outcome.result.workloads ?? []} />}
        <ClusterMap cluster={cluster} decided={atEnd ? outcome.result.pods : undefined} />
      </Scroller>
      <Inspector outcome={outcome} cluster={cluster} />
    </div>
  );
}
