import { Ellipsis } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { ClusterView } from "schedlab";
import { Capped } from "../components/Capped";
import { Menu } from "../components/Menu";
import { countOf } from "../format";
import { choice } from "../state/project";
import { groupActions } from "./actions";
import { HeatLegend, HeatMap } from "./HeatMap";
import { groupBy, ZONE } from "./model";
import { NodeCard } from "./NodeCard";

/** With more pods, they are drawn without their names. */
const MAX_NAMED_PODS = 80;
const FIRST_GROUPS = 24;

/** The node label by which nodes are grouped. */
export const grouping = choice(ZONE);
const heated = choice("cpu");

/** `ringed` is the node to point out. */
export function ClusterMap({ cluster, ringed }: { cluster: ClusterView; ringed?: string }) {
  const key = grouping.value;
  const groups = useMemo(() => groupBy(cluster.nodes, key), [cluster, key]);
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
            <div key={value ?? null} class="group" style={{ "--nodes": Math.min(nodes.length, 6) }}>
              <div class="group-head">
                <h2>{value ?? (groups.length > 1 ? "Without the label" : "All nodes")}</h2>
                <span class="hint grow">{countOf(nodes.length, "node")}</span>
                {value !== undefined && (
                  <Menu name={`Actions on ${value}`} label={<Ellipsis />} items={groupActions(key, value)} />
                )}
              </div>
              {isLarge ? (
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
