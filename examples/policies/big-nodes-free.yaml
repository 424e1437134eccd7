# Keeping big nodes free
#
# By default a small pod likes a big node best, since that has the largest share left. A few of them are enough to
# keep out a pod that needs all of it. This rule lets only big pods onto big nodes.
#
# Wins: while the small nodes have room for the small pods, the big pods hardly wait.
# Loses: once they do not, small pods queue beside big nodes that stand idle.
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: BigForBig}
filter:
  - when: pod.requests.cpu <= 8000
    require: node.allocatable.cpu <= 8000
    reason: node(s) were kept for big pods
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: reserved
    profile:
      plugins: {multiPoint: {enabled: [{name: BigForBig}]}}
sweep: {object: load/small, field: rate, values: [60/h, 110/h]}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: small}
count: 10
allocatable: {cpu: 8, memory: 32Gi}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: big}
count: 3
allocatable: {cpu: 64, memory: 256Gi}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: small}
rate: 60/h
duration: {mean: 30m}
requests: {cpu: [1, 2], memory: 4Gi}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: big}
rate: 1/h
duration: {mean: 45m}
requests: {cpu: 60, memory: 200Gi}
