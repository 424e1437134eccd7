{apiVersion: schedlab/v1, kind: NodePool, metadata: {name: p}, count: 3, zones: [a, b], allocatable: {cpu: 2, memory: 4Gi}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {maxUnavailable: 50%, selector: {}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 5
  strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 5
      tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
      containers: [{name: c, image: i, resources: {requests: {cpu: 1, memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: urgent, creationTimestamp: 2025-01-01T00:00:00Z}
spec: {priorityClassName: high, containers: [{name: c, image: i, resources: {requests: {cpu: 2}}}]}
---
apiVersion: schedlab/v1
kind: Scenario
steps:
  - restart: {workload: deployment/web}
  - drain: {node: p-0}
  - fail: {node: p-1}
  - wait: 10m
  - scale: {workload: deployment/web, replicas: 2}
