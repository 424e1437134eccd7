import type { Field } from "../schema";
import { BOOLEAN, labels, map, oneOf, RESOURCES, requirement, TAINT } from "./shapes";

const TAINTS: Field = ["Keep off the pods that do not tolerate them.", TAINT];

export const NODE_POOL: Record<string, Field> = {
  count: ["The nodes are NAME-0, NAME-1 and so on."],
  zones: ["The nodes are dealt round these."],
  allocatable: [
    "Of each node. pods is 110 by default. Without it, this adds to the pool of the same name.",
    RESOURCES,
  ],
  labels: ["Besides the usual well-known ones.", labels("nodeLabels")],
  taints: TAINTS,
  autoscaling: [
    "Lets cluster-autoscaler grow and shrink it.",
    map({ min: ["The fewest nodes."], max: ["The most nodes."] }),
  ],
  price: ["Of one node for one hour."],
  bootTime: ["How long a new node takes to join. 90s by default."],
};

export const KARPENTER_NODE_POOL: Record<string, Field> = {
  spec: [
    "What is wanted of it.",
    map({
      template: [
        "Its nodes.",
        map({
          metadata: ["Their labels.", map({ labels: ["What selectors match.", labels("nodeLabels")] })],
          spec: [
            "What they may be.",
            map({
              requirements: ["Tests that their labels must pass.", requirement("nodeLabels", "Gt", "Lt")],
              taints: TAINTS,
            }),
          ],
        }),
      ],
      limits: ["The most that its nodes may have in all.", RESOURCES],
      weight: ["The pool with the highest is tried first."],
      disruption: [
        "When its nodes may go.",
        map({
          consolidationPolicy: ["Which nodes may go.", oneOf(["WhenEmpty", "WhenEmptyOrUnderutilized"])],
          consolidateAfter: ["How long after the last change of its pods, or Never."],
          budgets: ["How many may go at once."],
        }),
      ],
    }),
  ],
};

/** The flags that people set most. */
const FLAGS: Record<string, Field> = {
  expander: [
    "Chooses among the pools that could grow.",
    oneOf(["least-waste", "random", "most-pods", "least-nodes", "priority", "price"]),
  ],
  "balance-similar-node-groups": ["Spreads new nodes over pools that are alike.", BOOLEAN],
  "max-nodes-total": ["The most nodes in the cluster."],
  "expendable-pods-priority-cutoff": ["A pod of a lower priority neither adds nor holds a node."],
  "scale-down-enabled": ["Whether nodes go at all.", BOOLEAN],
  "scale-down-utilization-threshold": ["A node may go if less of it is requested. 0.5 by default."],
  "scale-down-unneeded-time": ["How long a node is unneeded before it goes. 10m by default."],
  "scale-down-delay-after-add": ["How long no node goes after a scale-up. 10m by default."],
  "ignore-daemonsets-utilization": ["Leaves DaemonSets' pods out of a node's utilization.", BOOLEAN],
  "skip-nodes-with-local-storage": ["A pod with an emptyDir or a hostPath holds its node.", BOOLEAN],
  "skip-nodes-with-system-pods": ["A pod of kube-system without a budget holds its node.", BOOLEAN],
};

export const AUTOSCALER: Record<string, Field> = {
  flags: [
    "As on cluster-autoscaler's command line, without the dashes.",
    {
      keys: () => Object.entries(FLAGS).map(([word, [help]]) => ({ word, help })),
      values: (around, flag = "") => FLAGS[flag]?.[1]?.values?.(around) ?? [],
    },
  ],
};
