import { snippetCompletion } from "@codemirror/autocomplete";

// Here «text» is a field that Tab moves to. Those with the same text change together.
const TEMPLATES = {
  NodePool: `apiVersion: schedlab/v1
kind: NodePool
metadata: {name: «general»}
count: «3»
zones: [zone-a, zone-b, zone-c]
allocatable: {cpu: «4», memory: «16Gi»}
`,
  Deployment: `apiVersion: apps/v1
kind: Deployment
metadata: {name: «web»}
spec:
  replicas: «3»
  selector: {matchLabels: {app: «web»}}
  template:
    metadata: {labels: {app: «web»}}
    spec:
      containers:
        - name: app
          image: «web»:1
          resources:
            requests: {cpu: «500m», memory: «1Gi»}
`,
  Pod: `apiVersion: v1
kind: Pod
metadata: {name: «task»}
spec:
  containers:
    - name: app
      image: «task»:1
      resources:
        requests: {cpu: «500m», memory: «1Gi»}
`,
  KubeSchedulerConfiguration: `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: default-scheduler
`,
  Scenario: `apiVersion: schedlab/v1
kind: Scenario
steps:
  - «wait: 10m»
`,
};

/** Whole objects, for a document that is still empty. */
export const templates = Object.entries(TEMPLATES).map(([label, text]) =>
  snippetCompletion(
    text.replace(/«(.*?)»/g, (field, word) => `#{${text.indexOf(field)}:${word}}`),
    { label, detail: "template", boost: 1 },
  ),
);
