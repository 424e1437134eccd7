# Spreading
#
# Each pod goes to the node with the most free cpu. The pods then lie evenly over nodes and zones, so that no
# failure takes many of them. The price is that no node stays empty.
#
# Wins: in a quiet cluster, the fullest zone holds far fewer of the pods, and nobody waits.
# Loses: in a busy one, the large pods wait longer for a node with room.
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: Emptiest}
score: 100 * node.free.cpu / node.allocatable.cpu
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: packed
    profile:
      pluginConfig:
        - {name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}
  - name: spread
    profile:
      plugins: {score: {disabled: [{name: "*"}], enabled: [{name: Emptiest}]}}
sweep: {object: load/web, field: rate, values: [20/h, 190/h]}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 12
zones: [a, b, c]
allocatable: {cpu: 16, memory: 64Gi}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: web}
rate: 190/h
duration: {mean: 30m}
requests: {cpu: 1, memory: 2Gi}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: large}
rate: 2/h
duration: 20m
requests: {cpu: 12, memory: 32Gi}
