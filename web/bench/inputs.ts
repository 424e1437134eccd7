// The benchmark's clusters.

const ZONES = ["eu-west-1a", "eu-west-1b", "eu-west-1c"];
const CREATED = "2025-03-01T08:00:00Z";

const range = (count: number) => Array.from({ length: count }, (_, i) => i);

/** Looks random, and is the same each time. */
function hex(seed: string, digits: number) {
  let [state, text] = [2166136261, ""];
  while (text.length < digits) {
    for (const letter of seed) state = Math.imul(state ^ letter.charCodeAt(0), 16777619);
    text += (state >>> 0).toString(16).padStart(8, "0");
  }
  return text.slice(0, digits);
}

const metadata = (kind: string, name: string, more: object) => ({
  creationTimestamp: CREATED,
  name,
  resourceVersion: "48211730",
  uid: hex(kind + name, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
  ...more,
});

const nodeName = (i: number) => `ip-10-0-${i >> 8}-${i & 255}.eu-west-1.compute.internal`;

function node(i: number) {
  const resources = { cpu: "15890m", "ephemeral-storage": "95491281146", memory: "61873420Ki", pods: "110" };
  const zone = ZONES[i % ZONES.length];
  const labels = {
    "beta.kubernetes.io/arch": "amd64",
    "beta.kubernetes.io/os": "linux",
    "example.com/node-group": `group-${i % 8}`,
    "failure-domain.beta.kubernetes.io/zone": zone,
    "kubernetes.io/arch": "amd64",
    "kubernetes.io/hostname": nodeName(i),
    "kubernetes.io/os": "linux",
    "node.kubernetes.io/instance-type": "m6i.4xlarge",
    "topology.kubernetes.io/region": "eu-west-1",
    "topology.kubernetes.io/zone": zone,
  };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: metadata("Node", nodeName(i), { labels }),
    spec: { providerID: `aws:///${zone}/i-${hex(nodeName(i), 17)}` },
    status: {
      allocatable: resources,
      capacity: resources,
      conditions: ["MemoryPressure", "DiskPressure", "PIDPressure", "Ready"].map((type) => ({
        lastHeartbeatTime: CREATED,
        lastTransitionTime: CREATED,
        status: type === "Ready" ? "True" : "False",
        type,
      })),
      images: range(20).map((n) => ({
        names: [
          `example.com/app-${(i + n) % 300}@sha256:${hex(`${n}`, 64)}`,
          `example.com/app-${(i + n) % 300}:1.4`,
        ],
        sizeBytes: 90_000_000 + n,
      })),
      nodeInfo: { architecture: "amd64", kubeletVersion: "v1.34.1", operatingSystem: "linux" },
    },
  };
}

function podSpec(app: string, cpu: string) {
  const labelSelector = { matchLabels: { app } };
  return {
    affinity: {
      podAntiAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: [
          { labelSelector, topologyKey: "kubernetes.io/hostname" },
        ],
      },
    },
    containers: [
      { name: "app", image: `example.com/${app}:1.4`, resources: { requests: { cpu, memory: "512Mi" } } },
    ],
    topologySpreadConstraints: [
      {
        labelSelector,
        maxSkew: 1,
        topologyKey: "topology.kubernetes.io/zone",
        whenUnsatisfiable: "DoNotSchedule",
      },
    ],
  };
}

/** With the server's defaults. One application in three has rules. */
function storedSpec(i: number) {
  const { containers, ...rules } = podSpec(`app-${i}`, `${100 + 50 * (i % 7)}m`);
  return {
    ...(i % 3 === 0 && rules),
    containers: containers.map((container) => ({
      ...container,
      env: range(4).map((n) => ({ name: `SETTING_${n}`, value: hex(`${i}/${n}`, 12) })),
      imagePullPolicy: "IfNotPresent",
      ports: [{ containerPort: 8080, name: "http", protocol: "TCP" }],
      readinessProbe: { httpGet: { path: "/ready", port: 8080, scheme: "HTTP" }, periodSeconds: 10 },
      terminationMessagePath: "/dev/termination-log",
      terminationMessagePolicy: "File",
    })),
    dnsPolicy: "ClusterFirst",
    restartPolicy: "Always",
    schedulerName: "default-scheduler",
    securityContext: {},
    terminationGracePeriodSeconds: 30,
  };
}

function runningPod(meta: object, spec: ReturnType<typeof storedSpec>, on: number) {
  const volume = `kube-api-access-${hex(`${on}`, 5)}`;
  const volumeMounts = [
    { mountPath: "/var/run/secrets/kubernetes.io/serviceaccount", name: volume, readOnly: true },
  ];
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: "token" } },
    { configMap: { items: [{ key: "ca.crt", path: "ca.crt" }], name: "kube-root-ca.crt" } },
  ];
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: meta,
    spec: {
      ...spec,
      containers: spec.containers.map((container) => ({ ...container, volumeMounts })),
      nodeName: nodeName(on),
      preemptionPolicy: "PreemptLowerPriority",
      priority: 0,
      serviceAccountName: "default",
      tolerations: ["not-ready", "unreachable"].map((what) => ({
        effect: "NoExecute",
        key: `node.kubernetes.io/${what}`,
        operator: "Exists",
        tolerationSeconds: 300,
      })),
      volumes: [{ name: volume, projected: { defaultMode: 420, sources } }],
    },
    status: {
      conditions: [
        "PodReadyToStartContainers",
        "Initialized",
        "Ready",
        "ContainersReady",
        "PodScheduled",
      ].map((type) => ({ lastProbeTime: null, lastTransitionTime: CREATED, status: "True", type })),
      containerStatuses: spec.containers.map(({ name, image }) => ({
        containerID: `containerd://${hex(image + on, 64)}`,
        image,
        name,
        ready: true,
        restartCount: 0,
        state: { running: { startedAt: CREATED } },
      })),
      phase: "Running",
      qosClass: "Burstable",
      startTime: CREATED,
    },
  };
}

/** A Service, a Deployment, its ReplicaSet, and its pods. */
function application(i: number, replicas: number, nodes: number) {
  const [app, namespace, hash] = [`app-${i}`, `team-${i % 40}`, hex(`app-${i}`, 10)];
  const spec = storedSpec(i);
  const ownedBy = ({
    kind,
    metadata: { name, uid },
  }: {
    kind: string;
    metadata: { name: string; uid: string };
  }) => ({
    ownerReferences: [{ apiVersion: "apps/v1", blockOwnerDeletion: true, controller: true, kind, name, uid }],
  });
  const workload = (kind: string, name: string, labels: object, more = {}) => ({
    apiVersion: "apps/v1",
    kind,
    metadata: metadata(kind, name, { namespace, labels, ...more }),
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
    status: { availableReplicas: replicas, readyReplicas: replicas, replicas },
  });
  const labels = { app, "pod-template-hash": hash };
  const deployment = workload("Deployment", app, { app });
  const set = workload("ReplicaSet", `${app}-${hash}`, labels, ownedBy(deployment));
  const service = {
    apiVersion: "v1",
    kind: "Service",
    metadata: metadata("Service", app, { namespace }),
    spec: { ports: [{ port: 80, protocol: "TCP", targetPort: 8080 }], selector: { app }, type: "ClusterIP" },
  };
  const pods = range(replicas).map((n) => {
    const meta = metadata("Pod", `${app}-${hash}-${hex(`${n}`, 5)}`, { namespace, labels, ...ownedBy(set) });
    return runningPod(meta, spec, (i * replicas + n) % nodes);
  });
  return { pods, others: [service, deployment, set] };
}

/** As `kubectl get -A -o json` prints a cluster. */
export function dump(nodes: number, pods: number): string {
  const replicas = 20;
  const applications = range(pods / replicas).map((i) => application(i, replicas, nodes));
  const items = [
    ...range(nodes).map(node),
    ...applications.flatMap((one) => one.pods),
    ...applications.flatMap((one) => one.others),
  ];
  return JSON.stringify({ apiVersion: "v1", items, kind: "List" }, null, 4);
}

/** With a hard spread over zones, and at most one replica to a node. */
export function deployment(app: string, replicas: number, cpu: string): string {
  return `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ${app}}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${app}}}
  template:
    metadata: {labels: {app: ${app}}}
    spec: ${JSON.stringify(podSpec(app, cpu)).replaceAll(/"(\w+)":/g, "$1: ")}
`;
}

export function emptyCluster(nodes: number, pods: number): string {
  const replicas = 100;
  return `apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: ${nodes}
zones: [${ZONES.join(", ")}]
allocatable: {cpu: 16, memory: 64Gi}
${range(pods / replicas)
  .map((i) => deployment(`app-${i}`, replicas, `${100 + 50 * (i % 7)}m`))
  .join("")}`;
}
