# In place of nodes.yaml: pools that cluster-autoscaler grows and shrinks.
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 6
zones: [zone-a, zone-b, zone-c]
allocatable: {cpu: 4, memory: 16Gi}
autoscaling: {min: 3, max: 8}
price: 0.192
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: large}
count: 0
allocatable: {cpu: 16, memory: 64Gi}
taints: [{key: dedicated, value: batch, effect: NoSchedule}]
autoscaling: {min: 0, max: 2}
price: 0.768
