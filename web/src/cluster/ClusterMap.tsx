import { signal } from "@preact/signals";
import { Ellipsis } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { ClusterView, PodResult } from "schedlab";
import { Capped } from "../components/Capped";
import { Menu } from "../components/Menu";
import { countOf } from "../format";
import { groupActions } from "./actions";
import { HeatLegend, HeatMap } from "./HeatMap";
import { groupBy, ZONE } from "./model";
import { NodeCard } from "./NodeCard";
import { Unplaced } from "./Unplaced";

/** With more pods, they are drawn without their names. */
const MAX_NAMED_PODS = 80;

/** The node label by which nodes are grouped. */
export const grouping = signal(ZONE);

interface Props {
  cluster: ClusterView;
  /** The result's pods, if this is the cluster at the end. */
  decided?: PodResult[];
  /** The node that a heat map points out. */
  ringed?: string;
}

export function ClusterMap({ cluster, decided = [], ringed }: Props) {
  const [resource, setResource] = useState("cpu");
  const key = grouping.value;
  const groups = useMemo(() => groupBy(cluster.nodes, key), [cluster, key]);
  const isLarge = !cluster.detailed;
  const named = !isLarge && cluster.placed <= MAX_NAMED_PODS;
  return (
    <div class="cluster">
      <Unplaced cluster={cluster} decided={decided} />
      <div class={isLarge ? "groups large" : "groups"}>
        {isLarge && <HeatLegend resources={cluster.resources} resource={resource} onChoose={setResource} />}
        {groups.length === 0 && <p class="empty">There are no nodes.</p>}
        <Capped items={groups} cap={24} noun="groups">
          {(shown) =>
            shown.map(({ value, nodes }) => (
              <div key={value ?? null} class="group" style={{ "--nodes": Math.min(nodes.length, 6) }}>
                <div class="group-head">
                  <h2>{value ?? (groups.length > 1 ? "Without the label" : "All nodes")}</h2>
                  <span class="hint grow">{countOf(nodes.length, "node")}</span>
                  {value !== undefined && (
                    <Menu
                      name={`Actions on ${value}`}
                      label={<Ellipsis />}
                      items={groupActions(key, value)}
                    />
                  )}
                </div>
                {isLarge ? (
                  <HeatMap
                    name={value ?? "the nodes"}
                    cluster={cluster}
                    nodes={nodes}
                    ringed={ringed}
                    resource={Math.max(cluster.resources.indexOf(resource), 0)}
                  />
                ) : (
                  <ul class="cards">
                    {nodes.map((node) => (
                      <NodeCard key={node.name} cluster={cluster} node={node} named={named} />
                    ))}
                  </ul>
                )}
              </div>
            ))
          }
        </Capped>
      </div>
    </div>
  );
}
