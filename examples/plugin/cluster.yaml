apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - plugins:
      multiPoint:
        enabled: [{name: Spot, weight: 2}]
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: steady}
allocatable: {cpu: 8, memory: 16Gi}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: spot}
allocatable: {cpu: 7, memory: 16Gi}
labels: {example.com/spot: "true"}
---
apiVersion: v1
kind: Pod
metadata: {name: batch, labels: {interruptible: "true"}}
spec:
  containers: [{name: app, image: batch:1, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: db}
spec:
  containers: [{name: app, image: db:1, resources: {requests: {cpu: 5}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: cache}
spec:
  containers: [{name: app, image: cache:1, resources: {requests: {cpu: 5}}}]
