import { useEffect, useMemo, useRef } from "preact/hooks";
import type { ClusterView } from "schedlab";
import { Scroller } from "../components/Scroller";
import { setTo } from "../components/setTo";
import { useAccount } from "../inspector/account";
import { Inspector } from "../inspector/Inspector";
import { useIsMoment } from "../state/answers";
import { moment } from "../state/moment";
import type { Outcome } from "../state/outcome";
import { chosen, subject } from "../state/selection";
import { ClusterMap, chosenGrouping, grouping } from "./ClusterMap";
import { Finder } from "./Finder";
import { groupingKeys, POOL } from "./model";
import { Unplaced } from "./Unplaced";
import { Workloads } from "./Workloads";

/** What is chosen, or else its node. */
const MARKS = [".chip[aria-pressed=true]", ".workloads [aria-pressed=true]", ".ringed"];

/** Scrolls the map to what is chosen and, where both do not fit, the panel to what is said about it. */
function reveal(panel: HTMLElement) {
  const mark = MARKS.map((one) => panel.querySelector(`.map ${one}`)).find(Boolean);
  mark?.scrollIntoView({ block: "nearest" });
  if (panel.scrollHeight > panel.clientHeight) panel.querySelector(".inspector")?.scrollIntoView();
}

export function ClusterPanel({ outcome }: { outcome: Outcome }) {
  const cluster = outcome.cluster as ClusterView;
  const { workloads = [], pods, pools } = outcome.result;
  const keys = useMemo(
    () => [...new Set([...(pools ? [POOL] : []), ...groupingKeys(cluster.nodes)])],
    [cluster, pools],
  );
  const { kind, id } = subject.value ?? {};
  const account = useAccount(outcome, kind === "pod" ? id : undefined);
  const ringed = kind === "node" ? id : account.value?.explanation.pod.node;

  const panel = useRef<HTMLDivElement>(null);
  const revealed = useRef<unknown>(undefined);
  const choice = useIsMoment() ? moment.value?.chosen.value : chosen.value;
  useEffect(() => {
    if (!panel.current || !choice || account.pending || revealed.current === choice) return;
    revealed.current = choice;
    reveal(panel.current);
  }, [choice, account.pending]);

  if (cluster.nodes.length + cluster.pending + pods.length === 0) {
    return <p class="empty">Write some nodes and pods, open your own files, or pick an example.</p>;
  }
  return (
    <div ref={panel} class="split-view">
      <div class="toolbar view-toolbar">
        <label class="field">
          Group by
          <select
            class="grouping"
            value={keys.includes(grouping.value) ? grouping.value : ""}
            onChange={setTo(chosenGrouping)}
          >
            <option value="">nothing</option>
            {keys.map((key) => (
              <option key={key} value={key}>
                {key === POOL ? "pool" : key.replace(/^(topology\.|node\.)?kubernetes\.io\//, "")}
              </option>
            ))}
          </select>
        </label>
        <Finder cluster={cluster} workloads={workloads} step={outcome.step} />
      </div>
      <Scroller label="Nodes and pods" class="map">
        <Unplaced cluster={cluster} moment={{ step: outcome.step }} decided={pods} />
        <Workloads
          key={cluster.detailed}
          workloads={workloads}
          cap={workloads.length > 10 || !cluster.detailed ? 2 : 10}
        />
        <ClusterMap cluster={cluster} pools={pools} ringed={ringed} />
      </Scroller>
      <Inspector outcome={outcome} cluster={cluster} account={account} />
    </div>
  );
}
