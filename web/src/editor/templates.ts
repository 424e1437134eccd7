import { snippetCompletion } from "@codemirror/autocomplete";

// Here «text» is a field that Tab moves to. Those with the same text change together.

const head = (apiVersion: string, kind: string, name: string) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: «${name}»}\n`;

const containers = (name: string, margin: string) =>
  `containers:
  - name: app
    image: «${name}»:1
    resources:
      requests: {cpu: «500m», memory: «1Gi»}
`.replace(/^(?=.)/gm, margin);

const pods = (name: string) => `  selector: {matchLabels: {app: «${name}»}}
  template:
    metadata: {labels: {app: «${name}»}}
    spec:
${containers(name, "      ")}`;

const requests = (margin: string) =>
  `devices:
  requests:
    - name: «gpu»
      exactly:
        deviceClassName: «gpu»
        count: «1»
`.replace(/^(?=.)/gm, margin);

const TEMPLATES = [
  `${head("schedlab/v1", "NodePool", "general")}count: «3»
zones: [zone-a, zone-b, zone-c]
allocatable: {cpu: «4», memory: «16Gi»}
`,
  `apiVersion: v1
kind: Node
metadata:
  name: «node-a»
  labels:
    kubernetes.io/hostname: «node-a»
    topology.kubernetes.io/zone: «zone-a»
status:
  allocatable: {cpu: «4», memory: «16Gi», pods: 110}
`,
  `${head("v1", "Pod", "task")}spec:\n${containers("task", "  ")}`,
  `${head("apps/v1", "Deployment", "web")}spec:\n  replicas: «3»\n${pods("web")}`,
  `${head("apps/v1", "StatefulSet", "db")}spec:\n  replicas: «3»\n  serviceName: «db»\n${pods("db")}`,
  `${head("apps/v1", "DaemonSet", "agent")}spec:\n${pods("agent")}`,
  `${head("batch/v1", "Job", "batch")}spec:
  parallelism: «2»
  template:
    metadata: {labels: {app: «batch»}}
    spec:
      restartPolicy: Never
${containers("batch", "      ")}`,
  `${head("v1", "Service", "web")}spec:
  selector: {app: «web»}
  ports: [{port: «80»}]
`,
  `${head("policy/v1", "PodDisruptionBudget", "web")}spec:
  maxUnavailable: «1»
  selector: {matchLabels: {app: «web»}}
`,
  `${head("scheduling.k8s.io/v1", "PriorityClass", "urgent")}value: «1000»\n`,
  head("v1", "Namespace", "team"),
  `${head("v1", "LimitRange", "defaults")}spec:
  limits:
    - type: Container
      defaultRequest: {cpu: «100m», memory: «128Mi»}
`,
  `${head("storage.k8s.io/v1", "StorageClass", "disk")}provisioner: «disk.example.com»
volumeBindingMode: WaitForFirstConsumer
`,
  `${head("v1", "PersistentVolumeClaim", "data")}spec:
  storageClassName: «disk»
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: «10Gi»}}
`,
  `${head("v1", "PersistentVolume", "disk-0")}spec:
  storageClassName: «disk»
  accessModes: [ReadWriteOnce]
  capacity: {storage: «10Gi»}
  csi: {driver: «disk.example.com», volumeHandle: «disk-0»}
`,
  `${head("resource.k8s.io/v1", "DeviceClass", "gpu")}spec:
  selectors:
    - cel:
        expression: device.driver == "«gpu.example.com»"
`,
  `${head("resource.k8s.io/v1", "ResourceSlice", "gpus")}spec:
  driver: «gpu.example.com»
  nodeName: «general-0»
  pool: {name: «general-0», generation: 1, resourceSliceCount: 1}
  devices:
    - name: gpu-0
      attributes: {model: {string: «A100»}}
      capacity: {memory: {value: «40Gi»}}
`,
  `${head("resource.k8s.io/v1", "ResourceClaim", "shared-gpu")}spec:\n${requests("  ")}`,
  `${head("resource.k8s.io/v1", "ResourceClaimTemplate", "one-gpu")}spec:\n  spec:\n${requests("    ")}`,
  `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: default-scheduler
`,
  `apiVersion: schedlab/v1
kind: Autoscaler
flags:
  scale-down-utilization-threshold: «0.5»
`,
  `${head("schedlab/v1", "Load", "jobs")}rate: «30/h»
duration: {mean: «20m»}
requests: {cpu: «1», memory: «1Gi»}
`,
  `apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: «packed»
    profile:
      pluginConfig:
        - name: NodeResourcesFit
          args: {scoringStrategy: {type: «MostAllocated»}}
`,
  // A rule does nothing until a profile enables it.
  `${head("schedlab/v1", "StandInPlugin", "MyRule")}score: «100 * node.requested.cpu / node.allocatable.cpu»
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: «mine»
    profile:
      plugins: {multiPoint: {enabled: [{name: «MyRule», weight: «10»}]}}
`,
  `apiVersion: schedlab/v1
kind: Scenario
steps:
  - «wait: 10m»
`,
];

/** Whole objects, for a document that is still empty. */
export const templates = TEMPLATES.map((text) =>
  snippetCompletion(
    text.replace(/«(.*?)»/g, (field, word) => `#{${text.indexOf(field)}:${word}}`),
    { label: /^kind: (\w+)/m.exec(text)?.[1] ?? "", detail: "template", boost: 1 },
  ),
);
