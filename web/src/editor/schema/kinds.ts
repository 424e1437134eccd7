// The kinds and their fields are the core's. This adds help to those that people write most.

import { KINDS as DESCRIBED, STRUCTS } from "../../kinds.generated";
import type { Field, Shape } from "../schema";
import { AUTOSCALER, KARPENTER_NODE_POOL, NODE_POOL } from "./autoscaling";
import { DEVICE_KINDS } from "./devices";
import { experiment, LOAD, STAND_IN_EXTENDER, STAND_IN_PLUGIN } from "./lab";
import { NODE_SELECTOR, POD_SPEC, PREEMPTION_POLICY } from "./pod";
import { scenario } from "./scenario";
import { CONFIGURATION } from "./scheduler";
import { BOOLEAN, labels, map, metadata, nameOf, oneOf, POD_SELECTOR, RESOURCES, TAINT } from "./shapes";

const LIST = {
  kind: "List",
  apiVersion: "v1",
  struct: "",
  summary: "Several objects, as kubectl prints them.",
};
const ALL = [...DESCRIBED, LIST];
/** Its kind has the name of one of schedlab's. */
const KARPENTER = "karpenter.sh/v1";

/** An object of any kind. */
export const KINDS: Shape = {
  refine(own) {
    const known = ALL.find(({ kind }) => kind === own.get("kind"));
    const versions = new Set((known ? [known] : ALL).map(({ apiVersion }) => apiVersion));
    if (!known || known.kind === "NodePool") versions.add(KARPENTER);
    const common: Record<string, Field> = {
      apiVersion: ["The group and version of the kind.", oneOf([...versions])],
      kind: [
        "What the object is.",
        oneOf(Object.fromEntries(ALL.map(({ kind, summary }) => [kind, summary]))),
      ],
      metadata: ["Its name and labels.", metadata("podLabels")],
    };
    if (!known) return map(common);
    if (known.kind === "NodePool" && own.get("apiVersion") === KARPENTER)
      return map({ ...common, ...KARPENTER_NODE_POOL });
    if (known.kind === "Autoscaler" || known.kind === "StandInExtender") delete common.metadata;
    const fields = HELP[known.kind] ?? { ...shapeOf(known.struct)?.fields, ...common };
    return shapeOf(known.struct, map({ ...common, ...fields }));
  },
};

/** Where there is help for a map, it also chooses the fields to offer. Elsewhere all that are read are offered. */
function shapeOf(struct: string | undefined, help?: Shape): Shape | undefined {
  const described = STRUCTS[struct ?? ""];
  if (!described || (help && !help.fields)) return help ?? (struct === "bool" ? BOOLEAN : undefined);
  const fields = Object.keys(help?.fields ?? described).map((name): [string, Field] => {
    const [text = "", shape] = help?.fields?.[name] ?? [];
    return [name, [text, shapeOf(described[name], shape)]];
  });
  return map(Object.fromEntries(fields));
}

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

const PACE = {
  maxSurge: "How many pods there may be above the replicas.",
  partition: "Lower ordinals keep the old template.",
};

const strategy = (other: string, pace: keyof typeof PACE): Field => [
  "How old pods give way to new ones.",
  map({
    type: ["RollingUpdate by default.", oneOf(["RollingUpdate", other])],
    rollingUpdate: [
      "The pace of a rollout.",
      map({ [pace]: [PACE[pace]], maxUnavailable: ["How many may be missing meanwhile."] }),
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

/** By kind. */
export const HELP: Record<string, Record<string, Field>> = {
  Pod: { spec: ["What is wanted of it.", POD_SPEC] },
  Deployment: spec({
    ...REPLICATED,
    strategy: strategy("Recreate", "maxSurge"),
    paused: ["Holds a rollout back."],
  }),
  ReplicaSet: spec(REPLICATED),
  StatefulSet: spec({
    ...REPLICATED,
    updateStrategy: strategy("OnDelete", "partition"),
    podManagementPolicy: ["Whether each waits for the one before.", oneOf(["OrderedReady", "Parallel"])],
    volumeClaimTemplates: ["A claim of each is made for each pod."],
  }),
  DaemonSet: spec({ ...TEMPLATE, updateStrategy: strategy("OnDelete", "maxSurge") }),
  Job: spec({ ...TEMPLATE, parallelism: ["How many run at once."], completions: ["How many must succeed."] }),
  Node: {
    metadata: ["Its name and labels.", metadata("nodeLabels")],
    ...spec({
      taints: ["Keep off the pods that do not tolerate them.", TAINT],
      unschedulable: ["Cordons it."],
    }),
    status: [
      "What it reports.",
      map({
        allocatable: ["What pods may request in all.", RESOURCES],
        images: ["The images that it holds."],
      }),
    ],
  },
  NodePool: NODE_POOL,
  Autoscaler: AUTOSCALER,
  PriorityClass: {
    value: ["A higher one goes first, and may preempt."],
    globalDefault: ["Applies to pods that name no class."],
    preemptionPolicy: ["Whether its pods evict others.", PREEMPTION_POLICY],
  },
  PodDisruptionBudget: spec({
    selector: ["The pods that it protects.", POD_SELECTOR],
    minAvailable: ["A number or a percentage that must stay."],
    maxUnavailable: ["A number or a percentage that may go."],
  }),
  Service: spec({ selector: ["Its pods.", labels("podLabels")] }),
  PersistentVolumeClaim: spec({ ...VOLUME, resources: ["{requests: {storage: 10Gi}}"] }),
  PersistentVolume: spec({
    ...VOLUME,
    capacity: ["{storage: 10Gi}"],
    nodeAffinity: ["The nodes that it reaches.", map({ required: ["They must match.", NODE_SELECTOR] })],
  }),
  StorageClass: {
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
  ...DEVICE_KINDS,
  KubeSchedulerConfiguration: CONFIGURATION,
  StandInPlugin: STAND_IN_PLUGIN,
  StandInExtender: STAND_IN_EXTENDER,
  Load: LOAD,
  Experiment: experiment(KINDS),
  Scenario: scenario(KINDS),
  List: { items: ["The objects.", KINDS] },
};
