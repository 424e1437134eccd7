# Cheapest node first
#
# The scheduler knows nothing of prices. This rule scores a node by its price for each core, so pods fill the spot
# nodes first, and the autoscaler can remove the dear ones.
#
# Wins: where spot nodes are much cheaper, the day costs less.
# Loses: they are all in one zone, which then holds most of the pods. That risk stays when the saving is small.
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: Cheapest}
score: 1e6 * node.price / double(node.allocatable.cpu)
normalizeScore: [{scale: Reverse}]
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: cheapest
    profile:
      plugins: {multiPoint: {enabled: [{name: Cheapest, weight: 100}]}}
sweep: {object: nodepool/spot, field: price, values: [0.25, 0.75]}
---
apiVersion: schedlab/v1
kind: Autoscaler
flags: {scan-interval: 1m}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: spot}
count: 6
zones: [a]
allocatable: {cpu: 16, memory: 64Gi}
autoscaling: {min: 0, max: 6}
price: 0.25
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: on-demand}
count: 6
zones: [b, c]
allocatable: {cpu: 16, memory: 64Gi}
autoscaling: {min: 0, max: 6}
price: 0.77
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: jobs}
rate: 90/h
duration: {mean: 20m}
requests: {cpu: 2, memory: 4Gi}
template:
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}
