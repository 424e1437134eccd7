apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 6
allocatable: {cpu: 8, memory: 32Gi}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: small}
rate: 40/h
duration: {mean: 20m}
requests: {cpu: 1}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: big}
rate: 2/h
duration: {mean: 30m}
requests: {cpu: 8}
---
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: Fullest}
score: 100 * node.requested.cpu / node.allocatable.cpu
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: fullest
    profile:
      plugins: {multiPoint: {enabled: [{name: Fullest, weight: 10}]}}
sweep: {object: nodepool/general, field: count, values: [4, 6, 8]}
