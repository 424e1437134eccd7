// The kinds of resource.k8s.io.

import type { Field, Shape } from "../schema";
import { NODE_SELECTOR } from "./pod";
import { BOOLEAN, keyOf, map, nameOf, oneOf, valueFor } from "./shapes";

const SELECTOR = map({
  cel: [
    "A test in the Common Expression Language.",
    map({ expression: ['True for a device that will do: device.driver == "gpu.example.com".'] }),
  ],
});

const EFFECT = oneOf({
  NoSchedule: "Keeps new claims off, unless they tolerate it.",
  NoExecute: "Keeps new claims off, and evicts the pods that use the device.",
  None: "Only informs. From 1.35.",
});

const TAINT = map({
  key: ["What a toleration must name.", keyOf("deviceTaints")],
  value: ["What a toleration with Equal must match.", valueFor("deviceTaints")],
  effect: ["What it does to claims that do not tolerate it.", EFFECT],
});

const WANTED: Record<string, Field> = {
  deviceClassName: ["A device must pass this class's selectors too.", nameOf("DeviceClass")],
  selectors: ["A device must pass all of these.", SELECTOR],
  allocationMode: [
    "ExactCount by default.",
    oneOf({ ExactCount: "As many as `count`.", All: "Every device that matches, and at least one." }),
  ],
  count: ["How many devices. 1 by default."],
  tolerations: [
    "Let it have devices with these taints.",
    map({
      key: ["The taint's key. None, with Exists, tolerates all.", keyOf("deviceTaints")],
      operator: ["Equal by default.", oneOf(["Equal", "Exists"])],
      value: ["The taint's value.", valueFor("deviceTaints")],
      effect: ["None tolerates every effect.", oneOf(["NoSchedule", "NoExecute"])],
      tolerationSeconds: ["How long its pods may stay under a NoExecute taint."],
    }),
  ],
  capacity: [
    "What each device must have.",
    map({
      requests: [
        "A device that may be shared gives up this much.",
        { keys: keyOf("deviceCapacities").values },
      ],
    }),
  ],
};

const CLAIM = map({
  devices: [
    "What it needs.",
    map({
      requests: [
        "All must be met on one node.",
        map({
          name: ["Unique within the claim."],
          exactly: [
            "The one thing that it asks for.",
            map({ ...WANTED, adminAccess: ["Also gets devices in use, and holds none.", BOOLEAN] }),
          ],
          firstAvailable: [
            "Choices, the most wanted first.",
            map({ name: ["Unique within the request."], ...WANTED }),
          ],
        }),
      ],
      constraints: [
        "Rules across the devices that are chosen.",
        map({
          requests: ["The requests that it binds. By default, all."],
          matchAttribute: ["All must have the same value of this.", keyOf("deviceAttributes")],
          distinctAttribute: ["No two may have the same value of this.", keyOf("deviceAttributes")],
        }),
      ],
      config: ["For the driver. It does not bear on scheduling."],
    }),
  ],
});

const REACH: Record<string, Field> = {
  nodeName: ["The one node that reaches it.", nameOf("Node")],
  nodeSelector: ["The nodes that reach it over a network.", NODE_SELECTOR],
  allNodes: ["Every node reaches it.", BOOLEAN],
};

/** Of a map whose keys are free. */
const each = (fields: Record<string, Field>): Shape => ({ member: map(fields) });

const COUNTERS = each({ value: ["A quantity."] });

const DEVICE = map({
  name: ["Unique within the pool."],
  attributes: [
    "What selectors and constraints read. A name without a domain is in the driver's.",
    each({ string: ["Text."], int: ["A whole number."], bool: ["", BOOLEAN], version: ["Such as 1.2.0."] }),
  ],
  capacity: [
    "Its amounts, such as memory.",
    each({
      value: ["A quantity."],
      requestPolicy: [
        "What a share of it may be.",
        map({
          default: ["For a request that names no amount."],
          validValues: ["A request is rounded up to one of these."],
          validRange: ["{min, max, step}"],
        }),
      ],
    }),
  ],
  consumesCounters: [
    "Makes it a partition, which is free only while these are left.",
    map({ counterSet: ["One of the pool's sharedCounters."], counters: ["What it takes.", COUNTERS] }),
  ],
  allowMultipleAllocations: ["Claims share it, until its capacity is used up.", BOOLEAN],
  taints: ["Keep off the claims that do not tolerate them.", TAINT],
  ...REACH,
  bindsToNode: ["Its claim then serves only the node that it was allocated for.", BOOLEAN],
  bindingConditions: ["A pod is bound only once the driver reports these."],
  bindingFailureConditions: ["Any of these ends that wait."],
});

const spec = (shape: Shape): Record<string, Field> => ({ spec: ["What is wanted of it.", shape] });

export const DEVICE_KINDS: Record<string, Record<string, Field>> = {
  DeviceClass: spec(
    map({
      selectors: ["Its devices pass all of these.", SELECTOR],
      extendedResourceName: ["A pod that requests this resource gets devices of the class."],
      config: ["For the driver. It does not bear on scheduling."],
    }),
  ),
  ResourceSlice: spec(
    map({
      driver: ["The driver that lists these devices.", keyOf("drivers")],
      pool: [
        "The pool that it is a part of.",
        map({
          name: ["Unique for the driver. Often the node's name.", nameOf("Node")],
          generation: ["Only the slices of the highest count."],
          resourceSliceCount: ["How many slices the pool has."],
        }),
      ],
      ...REACH,
      perDeviceNodeSelection: ["Each device says which nodes reach it.", BOOLEAN],
      devices: ["What claims can be given.", DEVICE],
      sharedCounters: [
        "What partitions draw on.",
        map({ name: ["Unique within the pool."], counters: ["What there is in all.", COUNTERS] }),
      ],
    }),
  ),
  ResourceClaim: spec(CLAIM),
  ResourceClaimTemplate: spec(
    map({
      metadata: ["Labels and annotations for each claim."],
      spec: ["Each pod gets such a claim of its own.", CLAIM],
    }),
  ),
  DeviceTaintRule: spec(
    map({
      deviceSelector: [
        "The devices that get the taint. Without it, none does.",
        map({
          driver: ["Those of this driver.", keyOf("drivers")],
          pool: ["Those in this pool."],
          device: ["Those of this name."],
        }),
      ],
      taint: ["As in a slice.", TAINT],
    }),
  ),
};
