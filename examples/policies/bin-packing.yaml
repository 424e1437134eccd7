# Bin-packing
#
# Each pod goes to the fullest node that has room, by Kubernetes' own MostAllocated. The other nodes run empty as
# their pods end, and the autoscaler removes them without evicting anything.
#
# Wins: where the pool may shrink, the day costs less.
# Loses: more pods wait for a node to boot. Where the pool may not shrink, packing saves nothing.
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: packed
    profile:
      pluginConfig:
        - {name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}
sweep: {object: nodepool/general, field: autoscaling.min, values: [1, 20]}
---
apiVersion: schedlab/v1
kind: Autoscaler
flags: {scan-interval: 1m}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 20
allocatable: {cpu: 16, memory: 64Gi}
autoscaling: {min: 1, max: 30}
price: 0.77
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: jobs}
rate: 100/h
daily: [1, 1, 2, 5, 6, 5, 3, 1]
duration: {median: 20m, p90: 1h}
requests: {cpu: [1, 2, 4], memory: 4Gi}
template:
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}
