import type { Field, Shape } from "../schema";
import { NODE_SELECTOR, POD_SPEC, PREEMPTION_POLICY } from "./pod";
import { scenario } from "./scenario";
import { CONFIGURATION } from "./scheduler";
import { BOOLEAN, labels, map, metadata, nameOf, oneOf, POD_SELECTOR, RESOURCES, TAINT } from "./shapes";

/** An object of any kind. */
export const KINDS: Shape = {
  refine(own) {
    const [apiVersion, , fields] = TABLE.get(own.get("kind") ?? "") ?? [];
    const versions = apiVersion
      ? [apiVersion]
      : [...new Set([...TABLE.values()].map(([version]) => version))];
    return map({
      apiVersion: ["The group and version of the kind.", oneOf(versions)],
      kind: [
        "What the object is.",
        oneOf(Object.fromEntries([...TABLE].map(([kind, [, help]]) => [kind, help]))),
      ],
      metadata: ["Its name and labels.", metadata("podLabels")],
      ...fields,
    });
  },
};

const spec = (fields: Record<string, Field>): Record<string, Field> => ({
  spec: ["What is wanted of it.", map(fields)],
});

const TEMPLATE: Record<string, Field> = {
  selector: ["Must match the template's labels.", POD_SELECTOR],
  template: [
    "Its pods. A change starts a rollout.",
    map({ metadata: ["Their labels.", metadata("podLabels")], spec: ["As a Pod's.", POD_SPEC] }),
  ],
};
const REPLICATED: Record<string, Field> = {
  replicas: ["How many pods it keeps. 1 by default."],
  ...TEMPLATE,
};

const strategy = (other: string): Field => [
  "How old pods give way to new ones.",
  map({
    type: ["RollingUpdate by default.", oneOf(["RollingUpdate", other])],
    rollingUpdate: [
      "The pace of a rollout.",
      map({
        maxSurge: ["How many pods there may be above the replicas."],
        maxUnavailable: ["How many may be missing meanwhile."],
        partition: ["Of a StatefulSet: lower ordinals keep the old template."],
      }),
    ],
  }),
];

const VOLUME: Record<string, Field> = {
  storageClassName: ["Its class.", nameOf("StorageClass")],
  accessModes: [
    "Who may mount it.",
    oneOf(["ReadWriteOnce", "ReadWriteOncePod", "ReadOnlyMany", "ReadWriteMany"]),
  ],
};

const TABLE = new Map<string, [apiVersion: string, help: string, fields: Record<string, Field>]>(
  Object.entries({
    Pod: ["v1", "One pod.", { spec: ["What is wanted of it.", POD_SPEC] }],
    Deployment: [
      "apps/v1",
      "Replicas that roll out.",
      spec({ ...REPLICATED, strategy: strategy("Recreate"), paused: ["Holds a rollout back.", BOOLEAN] }),
    ],
    ReplicaSet: ["apps/v1", "Replicas of one template.", spec(REPLICATED)],
    StatefulSet: [
      "apps/v1",
      "Numbered replicas, each with its own claims.",
      spec({
        ...REPLICATED,
        updateStrategy: strategy("OnDelete"),
        podManagementPolicy: ["Whether each waits for the one before.", oneOf(["OrderedReady", "Parallel"])],
        volumeClaimTemplates: ["A claim of each is made for each pod."],
      }),
    ],
    DaemonSet: [
      "apps/v1",
      "A pod on every node that suits it.",
      spec({ ...TEMPLATE, updateStrategy: strategy("OnDelete") }),
    ],
    Job: [
      "batch/v1",
      "Pods that run to completion.",
      spec({ ...TEMPLATE, parallelism: ["How many run at once."], completions: ["How many must succeed."] }),
    ],
    Node: [
      "v1",
      "One node.",
      {
        metadata: ["Its name and labels.", metadata("nodeLabels")],
        ...spec({
          taints: ["Keep off the pods that do not tolerate them.", TAINT],
          unschedulable: ["Cordons it.", BOOLEAN],
        }),
        status: [
          "What it reports.",
          map({
            allocatable: ["What pods may request in all.", RESOURCES],
            images: ["The images that it holds."],
          }),
        ],
      },
    ],
    NodePool: [
      "schedlab/v1",
      "Many nodes of one shape.",
      {
        count: ["The nodes are NAME-0, NAME-1 and so on."],
        zones: ["The nodes are dealt round these."],
        allocatable: ["Of each node. pods is 110 by default.", RESOURCES],
        labels: ["Besides the usual well-known ones.", labels("nodeLabels")],
        taints: ["Keep off the pods that do not tolerate them.", TAINT],
      },
    ],
    PriorityClass: [
      "scheduling.k8s.io/v1",
      "A named priority.",
      {
        value: ["A higher one goes first, and may preempt."],
        globalDefault: ["Applies to pods that name no class.", BOOLEAN],
        preemptionPolicy: ["Whether its pods evict others.", PREEMPTION_POLICY],
      },
    ],
    PodDisruptionBudget: [
      "policy/v1",
      "Limits evictions. Preemption only prefers to respect it.",
      spec({
        selector: ["The pods that it protects.", POD_SELECTOR],
        minAvailable: ["A number or a percentage that must stay."],
        maxUnavailable: ["A number or a percentage that may go."],
      }),
    ],
    Service: [
      "v1",
      "Its pods are spread by default.",
      spec({ selector: ["Its pods.", labels("podLabels")] }),
    ],
    PersistentVolumeClaim: [
      "v1",
      "A request for a volume.",
      spec({ ...VOLUME, resources: ["{requests: {storage: 10Gi}}"] }),
    ],
    PersistentVolume: [
      "v1",
      "A volume.",
      spec({
        ...VOLUME,
        capacity: ["{storage: 10Gi}"],
        nodeAffinity: ["The nodes that it reaches.", map({ required: ["They must match.", NODE_SELECTOR] })],
      }),
    ],
    StorageClass: [
      "storage.k8s.io/v1",
      "How volumes are made.",
      {
        provisioner: ["The driver that makes them."],
        volumeBindingMode: [
          "When a claim gets its volume.",
          oneOf({
            Immediate: "At once, with no regard for its pod.",
            WaitForFirstConsumer: "Once its pod has a node.",
          }),
        ],
        allowedTopologies: ["Where they may be made."],
      },
    ],
    KubeSchedulerConfiguration: [
      "kubescheduler.config.k8s.io/v1",
      "The scheduler's profiles and plugins.",
      CONFIGURATION,
    ],
    Scenario: ["schedlab/v1", "The release, the seed and the steps.", scenario(KINDS)],
    List: ["v1", "Several objects, as kubectl prints them.", { items: ["The objects.", KINDS] }],
  }),
);
