apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 1
allocatable: {cpu: 4, memory: 16Gi}
autoscaling: {min: 1, max: 3}
price: 0.25
bootTime: 2m
---
apiVersion: schedlab/v1
kind: Autoscaler
flags: {expander: least-nodes, scale-down-unneeded-time: 5m}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: batch}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements: [{key: team, operator: In, values: [batch]}]
      taints: [{key: batch, effect: NoSchedule}]
---
apiVersion: v1
kind: Pod
metadata: {name: report}
spec:
  nodeSelector: {team: batch}
  tolerations: [{key: batch, operator: Exists}]
  containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, labels: {tier: data}}
spec:
  replicas: 2
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]
---
apiVersion: schedlab/v1
kind: Scenario
steps:
  - scale: {workloads: {tier: data}, replicas: 1}
  - wait: 30m
  - upgrade: {pool: general, maxSurge: 1, maxUnavailable: 0}
