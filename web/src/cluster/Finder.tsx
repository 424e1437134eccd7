import { useEffect, useState } from "preact/hooks";
import type { ClusterView, WorkloadResult } from "schedlab";
import { More } from "../components/Capped";
import { Ref } from "../components/Ref";
import { Scroller } from "../components/Scroller";
import { setTo } from "../components/setTo";
import { keyOf, type Subject, workloadId } from "../engine/subject";
import { useAnswer } from "../state/answers";
import { choice } from "../state/project";
import { select } from "../state/selection";

interface Props {
  cluster: ClusterView;
  workloads: WorkloadResult[];
  step: number;
}

type Match = Subject & { where: string };

/** Each with kubectl's short name. */
const KINDS = Object.entries({
  pod: "po",
  node: "no",
  deployment: "deploy",
  statefulset: "sts",
  daemonset: "ds",
  replicaset: "rs",
  replicationcontroller: "rc",
  job: "job",
});

const typed = choice("");

/** [NAMESPACE/][KIND/]NAME, in any letter case. `part` is the rest without the kind. */
function parse(query: string): { kind?: string; part: string } {
  const words = query.trim().toLowerCase().split("/");
  const word = words.at(-2)?.replace(/\.(apps|batch)$/, "");
  const [kind] = KINDS.find(([full, short]) => word === full || word === `${full}s` || word === short) ?? [];
  return { kind, part: (kind ? words.toSpliced(-2, 1) : words).join("/") };
}

/** Enter chooses the first match. */
export function Finder({ cluster, workloads, step }: Props) {
  const [limit, setLimit] = useState(12);
  const [isEntered, setEntered] = useState(false);
  const query = typed.value.trim();
  const { value: found, pending } = useAnswer(
    query === ""
      ? undefined
      : async (api) => {
          const { kind, part } = parse(query);
          const whole = query.toLowerCase();
          // A namespace may be called like a kind.
          const has = (own: string, name: string) =>
            ((kind ?? own) === own && name.toLowerCase().includes(part)) || name.includes(whole);
          const others: Match[] = [
            ...workloads
              .filter((one) => has(one.kind.toLowerCase(), keyOf(one)))
              .map((one) => ({
                kind: "workload" as const,
                id: workloadId(one),
                where: `${one.ready}/${one.desired} ready`,
              })),
            ...cluster.nodes
              .filter(({ name }) => has("node", name))
              .map(({ name }) => ({ kind: "node" as const, id: name, where: "node" })),
          ];
          const some = await api.pods({ step }, { part: kind === "pod" ? part : whole, limit });
          const pods = (some?.first ?? []).map(
            (pod): Match => ({ kind: "pod", id: keyOf(pod), where: pod.node ? `on ${pod.node}` : "Pending" }),
          );
          const isExact = ({ id }: Match) => Number(`/${id}`.endsWith(`/${part.split("/").at(-1)}`));
          const first = [...others, ...pods].sort((a, b) => isExact(b) - isExact(a)).slice(0, limit);
          return { first, total: others.length + (some?.total ?? 0) };
        },
    [query, limit],
  );

  useEffect(() => {
    if (!isEntered || pending) return;
    setEntered(false);
    const [match] = found?.first ?? [];
    if (match) select({ kind: match.kind, id: match.id });
  }, [isEntered, pending]);

  return (
    <>
      <input
        type="search"
        class="finder"
        aria-label="Find"
        placeholder="Find by name"
        value={typed.value}
        onInput={setTo(typed)}
        onKeyDown={({ key }) => setEntered(key === "Enter")}
      />
      {found && (
        <Scroller label="Found" class="found">
          {found.total === 0 && <p class="hint">No pod, node or workload has that in its name.</p>}
          <ul aria-label="Matches">
            {found.first.map(({ kind, id, where }) => (
              <li key={kind + id}>
                <Ref kind={kind} id={id} /> <span class="hint">{where}</span>
              </li>
            ))}
          </ul>
          <More shown={limit} total={found.total} noun="matches" onMore={() => setLimit(limit * 2)} />
        </Scroller>
      )}
    </>
  );
}
