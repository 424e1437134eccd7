import type { Field, Shape } from "../schema";
import { BOOLEAN, labels, map, nameOf, oneOf } from "./shapes";

const WORKLOAD_NAMES: Shape = {
  values: ({ words }) =>
    ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job"].flatMap((kind) =>
      (words.names.get(kind) ?? []).map((name) => ({ word: `${kind.toLowerCase()}/${name}` })),
    ),
};

const NODES: Record<string, Field> = {
  node: ["One node, by name.", nameOf("Node")],
  nodes: ["Nodes by their labels, or a list of names.", labels("nodeLabels")],
  pool: ["All the nodes of a pool.", nameOf("NodePool")],
};
const WORKLOAD: Record<string, Field> = {
  workload: ["As for kubectl: deployment/web.", WORKLOAD_NAMES],
  namespace: ["Where to look.", nameOf("Namespace")],
};
const WORKLOADS: Record<string, Field> = {
  ...WORKLOAD,
  workloads: ["Workloads by their labels."],
};
const PODS: Record<string, Field> = {
  pod: ["One pod, by name.", nameOf("Pod")],
  pods: ["Pods by their labels.", labels("podLabels")],
  ...WORKLOAD,
};

const EXPECTATION = map({
  ...PODS,
  scheduled: ["So many have a node. A count may also be {atLeast, atMost}."],
  ready: ["So many are Ready."],
  unschedulable: ["So many fit nowhere."],
  gated: ["So many are held by a gate."],
  preempted: ["So many have been preempted since the run began."],
  evicted: ["So many have been evicted since the run began."],
  onNodes: ["Every scheduled one is on such a node.", labels("nodeLabels")],
  notOnNodes: ["None is on such a node.", labels("nodeLabels")],
  maxSkew: [
    "For a node label: the most by which its values' pod counts may differ.",
    { keys: labels("nodeLabels").keys },
  ],
  message: ["This text is part of the message of one of them."],
  rolledOut: ["Their workloads are complete.", BOOLEAN],
});

/** `object` is the shape of what a step may apply. */
export const scenario = (object: Shape): Record<string, Field> => ({
  kubernetes: ['The release to answer for, in quotes: "1.34".'],
  featureGates: [
    "Gates that are not as the release has them by default.",
    {
      keys: ({ words }) => words.gates.map(({ name, effect }) => ({ word: name, help: effect })),
      values: BOOLEAN.values,
    },
  ],
  seed: ["Decides where Kubernetes draws at random. 1 by default."],
  legacy: ["Makes removed plugins and old configurations available.", BOOLEAN],
  configMap: ["The ConfigMap that holds the scheduler's configuration."],
  provider: [
    "Who runs the control plane. By default it is read off the nodes.",
    oneOf(["eks", "gke", "aks", "openshift", "none"]),
  ],
  apply: [
    "The tool that applies manifests. By default the dump shows it.",
    oneOf(["client-side", "server-side", "helm3", "helm4"]),
  ],
  schedulerOnly: ["Asks the scheduler about the cluster as it stands, and not how things end.", BOOLEAN],
  steps: [
    "The cluster settles before the first and after each.",
    map({
      apply: ["As kubectl apply: an object, or a list of them.", object],
      delete: [
        "Pods get their grace period.",
        map({ ...PODS, ...WORKLOADS, ...NODES, object: ["Such as pvc/data."] }),
      ],
      scale: ["Sets a workload's replicas.", map({ ...WORKLOADS, replicas: ["How many it is to have."] })],
      restart: ["As kubectl rollout restart. A namespace alone means all its workloads.", map(WORKLOADS)],
      cordon: ["Keeps new pods off.", map(NODES)],
      uncordon: ["Lets new pods on again.", map(NODES)],
      drain: ["Cordons, and evicts as far as disruption budgets allow.", map(NODES)],
      fail: ["Makes nodes unreachable. Most pods stay for 5 minutes, so follow it with a wait.", map(NODES)],
      taint: [
        "Changes taints.",
        map({ ...NODES, add: ["Such as dedicated=db:NoSchedule."], remove: ["A key."] }),
      ],
      label: [
        "Changes labels.",
        map({ ...NODES, set: ["Labels to set.", labels("nodeLabels")], remove: ["Keys."] }),
      ],
      addNodes: [
        "More nodes.",
        map({
          pool: ["The pool to grow.", nameOf("NodePool")],
          like: ["A node to copy.", nameOf("Node")],
          count: ["How many."],
          zone: ["Puts them all in this zone."],
        }),
      ],
      upgrade: [
        "Replaces nodes in turn, as a managed upgrade does.",
        map({
          ...NODES,
          maxSurge: ["How many new nodes may come before the old ones go."],
          maxUnavailable: ["How many old nodes may go before the new ones come."],
        }),
      ],
      wait: ["Lets time pass: 30s, 10m. Only here do tolerations run out, and unneeded nodes go."],
      expect: ["What should hold now.", EXPECTATION],
    }),
  ],
});
