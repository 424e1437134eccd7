import { useMemo } from "preact/hooks";
import type { ClusterView } from "schedlab";
import { Capped } from "../components/Capped";
import { Ref } from "../components/Ref";
import type { Subject } from "../state/selection";
import { idOf } from "./model";

function search(cluster: ClusterView, query: string) {
  const found: (Subject & { where: string })[] = [];
  for (const { name } of cluster.nodes)
    if (name.includes(query)) found.push({ kind: "node", id: name, where: "node" });
  for (const { name, pods } of [{ name: undefined, pods: cluster.pending }, ...cluster.nodes]) {
    for (const pod of pods) {
      const id = idOf(cluster, pod);
      if (id.includes(query)) found.push({ kind: "pod", id, where: name ? `on ${name}` : "Pending" });
    }
  }
  return found;
}

export function Found({ cluster, query }: { cluster: ClusterView; query: string }) {
  const found = useMemo(() => search(cluster, query), [cluster, query]);
  return (
    <div class="found">
      {found.length === 0 && <p class="hint">No pod or node has that in its name.</p>}
      <Capped items={found} cap={12} noun="matches">
        {(shown) => (
          <ul aria-label="Matches">
            {shown.map(({ kind, id, where }) => (
              <li key={kind + id}>
                <Ref kind={kind} id={id} /> <span class="hint">{where}</span>
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </div>
  );
}
