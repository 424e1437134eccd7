import {
  BOOLEAN,
  EFFECT,
  keyOf,
  labels,
  map,
  nameOf,
  oneOf,
  POD_SELECTOR,
  RESOURCES,
  requirement,
  valueFor,
} from "./shapes";

const NODE_TERM = map({
  matchExpressions: [
    "Tests of the node's labels, which must all pass.",
    requirement("nodeLabels", "Gt", "Lt"),
  ],
  matchFields: ["Tests of metadata.name."],
});

export const NODE_SELECTOR = map({ nodeSelectorTerms: ["A node must match one of these.", NODE_TERM] });

export const NODE_AFFINITY = map({
  requiredDuringSchedulingIgnoredDuringExecution: ["Filters out the nodes that do not match.", NODE_SELECTOR],
  preferredDuringSchedulingIgnoredDuringExecution: [
    "Raises the score of the nodes that match.",
    map({ weight: ["From 1 to 100."], preference: ["What the node should match.", NODE_TERM] }),
  ],
});

const POD_TERM = map({
  labelSelector: ["The pods to be near, or away from.", POD_SELECTOR],
  topologyKey: ["Nodes with the same value of this label count as one place.", keyOf("nodeLabels")],
  namespaces: ["Where to look for those pods. By default, in this pod's own.", nameOf("Namespace")],
  namespaceSelector: ["The same by label. An empty one means all namespaces."],
  matchLabelKeys: ["Only pods with this pod's values of these labels count.", keyOf("podLabels")],
  mismatchLabelKeys: ["Only pods with other values of these labels count.", keyOf("podLabels")],
});

const POD_AFFINITY = map({
  requiredDuringSchedulingIgnoredDuringExecution: [
    "Filters out the nodes that break any of these.",
    POD_TERM,
  ],
  preferredDuringSchedulingIgnoredDuringExecution: [
    "Changes only the nodes' scores.",
    map({ weight: ["From 1 to 100."], podAffinityTerm: ["The rule to prefer.", POD_TERM] }),
  ],
});

const POLICY = oneOf({ Honor: "Such nodes are left out of the count.", Ignore: "Such nodes count." });

export const SPREAD = map({
  maxSkew: ["How many more matching pods a domain may have than the emptiest."],
  topologyKey: ["Each value of this node label is a domain.", keyOf("nodeLabels")],
  whenUnsatisfiable: [
    "Whether it filters or only scores.",
    oneOf({ DoNotSchedule: "The pod waits.", ScheduleAnyway: "Emptier domains only score higher." }),
  ],
  labelSelector: ["The pods that are counted. Without it, none is.", POD_SELECTOR],
  minDomains: ["With fewer domains than this, the emptiest counts as 0."],
  matchLabelKeys: ["Only pods with this pod's values of these labels count.", keyOf("podLabels")],
  nodeAffinityPolicy: ["For nodes that the pod's node affinity rules out. Honor by default.", POLICY],
  nodeTaintsPolicy: ["For nodes whose taints the pod does not tolerate. Ignore by default.", POLICY],
});

const REQUIREMENTS = map({
  requests: ["What the scheduler reserves on the node, whatever is used.", RESOURCES],
  limits: ["The scheduler ignores a limit, but one without a request becomes the request.", RESOURCES],
});

const CONTAINER = map({
  name: ["Unique within the pod."],
  image: ["Nodes that hold it score higher under ImageLocality."],
  resources: [
    "What it asks of its node.",
    map({
      ...REQUIREMENTS.fields,
      claims: [
        "The pod's claims whose devices it sees.",
        map({ name: ["An entry of the pod's resourceClaims."], request: ["Only this request of it."] }),
      ],
    }),
  ],
  ports: [
    "Only a hostPort bears on scheduling.",
    map({
      containerPort: ["The port inside the pod."],
      hostPort: ["No two pods on a node may take the same."],
      hostIP: ["The address on which the host port is taken."],
      protocol: ["TCP by default.", oneOf(["TCP", "UDP", "SCTP"])],
    }),
  ],
  restartPolicy: [
    "Always makes an init container a sidecar, whose requests add to the others'.",
    oneOf(["Always"]),
  ],
});

export const PREEMPTION_POLICY = oneOf({
  PreemptLowerPriority: "May evict pods of lower priority.",
  Never: "Goes ahead in the queue, but evicts nobody.",
});

export const POD_SPEC = map({
  containers: ["Their requests add up.", CONTAINER],
  initContainers: ["They run one at a time, so the largest request counts.", CONTAINER],
  nodeSelector: ["Labels that the node must have.", labels("nodeLabels")],
  nodeName: ["Skips the scheduler: only that node's kubelet judges the pod.", nameOf("Node")],
  affinity: [
    "Rules about nodes, and about the pods on them.",
    map({
      nodeAffinity: ["By the node's labels.", NODE_AFFINITY],
      podAffinity: ["Near certain pods.", POD_AFFINITY],
      podAntiAffinity: ["Away from certain pods.", POD_AFFINITY],
    }),
  ],
  tolerations: [
    "Let the pod onto nodes with these taints. They do not draw it there.",
    map({
      key: ["The taint's key. None, with Exists, tolerates all.", keyOf("taints")],
      operator: [
        "Equal by default.",
        oneOf({ Equal: "The value must match.", Exists: "Any value will do." }),
      ],
      value: ["The taint's value.", valueFor("taints")],
      effect: ["None tolerates every effect.", EFFECT],
      tolerationSeconds: ["How long the pod may stay under a NoExecute taint."],
    }),
  ],
  topologySpreadConstraints: ["Even out matching pods over zones, nodes or any label.", SPREAD],
  priorityClassName: ["A higher priority goes first, and may preempt.", nameOf("PriorityClass")],
  preemptionPolicy: ["It must be that of the pod's class.", PREEMPTION_POLICY],
  schedulerName: ["The profile that schedules the pod."],
  schedulingGates: ["The pod is not tried while it has any.", map({ name: ["Any qualified name."] })],
  runtimeClassName: ["May add overhead, a node selector and tolerations.", nameOf("RuntimeClass")],
  resources: ["Requests of the pod as a whole, in place of its containers' sum.", REQUIREMENTS],
  resourceClaims: [
    "The devices that it needs. All must be allocated for its node.",
    map({
      name: ["Unique within the pod."],
      resourceClaimName: ["A claim, which other pods may share.", nameOf("ResourceClaim")],
      resourceClaimTemplateName: ["Makes a claim for this pod alone.", nameOf("ResourceClaimTemplate")],
    }),
  ],
  hostNetwork: ["Makes every container port a host port.", BOOLEAN],
  terminationGracePeriodSeconds: ["How long it holds its room once deleted. 30 by default."],
  volumes: [
    "A claim ties the pod to the nodes that its volume reaches.",
    map({
      name: ["Unique within the pod."],
      persistentVolumeClaim: [
        "A claim of the pod's namespace.",
        map({ claimName: ["Its name.", nameOf("PersistentVolumeClaim")] }),
      ],
      ephemeral: ["A claim that is made for this pod alone."],
    }),
  ],
});
