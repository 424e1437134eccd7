import { useMemo, useState } from "preact/hooks";
import type { ClusterView, WorkloadResult } from "schedlab";
import { More } from "../components/Capped";
import { Ref } from "../components/Ref";
import { keyOf, type Subject, workloadId } from "../engine/subject";
import { useAnswer } from "../state/answers";

interface Props {
  cluster: ClusterView;
  workloads: WorkloadResult[];
  step: number;
  query: string;
}

type Match = Subject & { where: string };

export function Found({ cluster, workloads, step, query }: Props) {
  const [limit, setLimit] = useState(12);
  const others = useMemo(
    () =>
      [
        ...workloads.map(
          (one): Match => ({
            kind: "workload",
            id: workloadId(one),
            where: `${one.ready}/${one.desired} ready`,
          }),
        ),
        ...cluster.nodes.map(({ name }): Match => ({ kind: "node", id: name, where: "node" })),
      ].filter(({ id }) => id.includes(query)),
    [cluster, query],
  );
  const pods = useAnswer((api) => api.pods({ step }, { part: query, limit }), [step, query, limit]).value;
  if (!pods) return null;
  const found: Match[] = [
    ...others.slice(0, limit),
    ...pods.first.map((pod) => ({
      kind: "pod" as const,
      id: keyOf(pod),
      where: pod.node ? `on ${pod.node}` : "Pending",
    })),
  ];
  return (
    <div class="found">
      {found.length === 0 && <p class="hint">No pod, node or workload has that in its name.</p>}
      <ul aria-label="Matches">
        {found.slice(0, limit).map(({ kind, id, where }) => (
          <li key={kind + id}>
            <Ref kind={kind} id={id} /> <span class="hint">{where}</span>
          </li>
        ))}
      </ul>
      <More
        shown={limit}
        total={others.length + pods.total}
        noun="matches"
        onMore={() => setLimit(limit * 2)}
      />
    </div>
  );
}
