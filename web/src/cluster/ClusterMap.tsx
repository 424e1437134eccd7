import { computed } from "@preact/signals";
import { Ellipsis } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { ClusterView, PoolResult } from "schedlab";
import { Capped } from "../components/Capped";
import { Menu } from "../components/Menu";
import { countOf } from "../format";
import { useIsMoment } from "../state/answers";
import { choice } from "../state/project";
import { inView } from "../state/selection";
import { groupActions } from "./actions";
import { HeatLegend, HeatMap } from "./HeatMap";
import { groupBy, labelOf, POOL, ZONE } from "./model";
import { NodeCard } from "./NodeCard";
import { describePool } from "./pools";

/** With more pods, they are drawn without their names. */
const MAX_NAMED_PODS = 80;
const FIRST_GROUPS = 24;

export const chosenGrouping = choice<string | undefined>(undefined);

/** The node label by which nodes are grouped. At first it is the pool, unless pools are only a short way to write nodes. */
export const grouping = computed(() => {
  const { result, cluster } = inView.value ?? {};
  const poolsMatter =
    result?.pools?.some(({ max, price, estimated }) => (max ?? price ?? estimated) !== undefined) ||
    cluster?.nodes.some((node) => node.pool !== labelOf(node, POOL));
  return chosenGrouping.value ?? (poolsMatter ? POOL : ZONE);
});

const heated = choice("cpu");

interface Props {
  cluster: ClusterView;
  /** The result's, if this is the cluster after a step. */
  pools?: PoolResult[];
  /** The node to point out. */
  ringed?: string;
}

export function ClusterMap({ cluster, pools, ringed }: Props) {
  const key = grouping.value;
  const isMoment = useIsMoment();
  const groups = useMemo(() => groupBy(cluster.nodes, key, pools), [cluster, key, pools]);
  const facts = new Map(key === POOL ? pools?.map((pool) => [pool.name, describePool(pool)]) : []);
  const rest = key === POOL ? "In no pool" : "Without the label";
  const isLarge = !cluster.detailed;
  const named = !isLarge && cluster.placed <= MAX_NAMED_PODS;
  const resource = Math.max(cluster.resources.indexOf(heated.value), 0);
  const ofRinged = groups.find(({ nodes }) => nodes.some(({ name }) => name === ringed));
  return (
    <div class={isLarge ? "groups large" : "groups"}>
      {isLarge && (
        <HeatLegend
          resources={cluster.resources}
          resource={cluster.resources[resource]}
          onChoose={(name) => {
            heated.value = name;
          }}
        />
      )}
      {groups.length === 0 && <p class="empty">There are no nodes.</p>}
      <Capped items={groups} cap={FIRST_GROUPS} noun="groups">
        {(shown) =>
          [...new Set(ofRinged ? [...shown, ofRinged] : shown)].map(({ value, nodes }) => (
            <div key={value ?? null} class="group" style={{ "--nodes": Math.min(nodes.length || 1, 6) }}>
              <div class="group-head">
                <h2>{value ?? (groups.length > 1 ? rest : "All nodes")}</h2>
                <span class="hint grow">{countOf(nodes.length, "node")}</span>
                {!isMoment && value !== undefined && nodes.length > 0 && (
                  <Menu name={`Actions on ${value}`} label={<Ellipsis />} items={groupActions(key, value)} />
                )}
              </div>
              {facts.get(value ?? "") && <p class="hint pool-facts">{facts.get(value ?? "")}</p>}
              {nodes.length === 0 ? null : isLarge ? (
                <HeatMap
                  name={value ?? "the nodes"}
                  cluster={cluster}
                  nodes={nodes}
                  ringed={ringed}
                  resource={resource}
                />
              ) : (
                <ul class="cards">
                  {nodes.map((node) => (
                    <NodeCard key={node.name} {...{ cluster, node, named }} ringed={node.name === ringed} />
                  ))}
                </ul>
              )}
            </div>
          ))
        }
      </Capped>
    </div>
  );
}
