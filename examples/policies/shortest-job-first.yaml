# Shortest job first
#
# By default the queue is first come, first served. This rule lets the job that will end soonest go first, which
# takes knowing how long each will run.
#
# Wins: where some jobs are far shorter than others, the mean wait falls, and most jobs hardly wait.
# Loses: the longest jobs wait for the whole rush to pass. Where all are much alike, the mean stays as it was.
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: ShortestFirst}
queueSort: pod.duration
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: shortest
    profile:
      plugins: {queueSort: {disabled: [{name: PrioritySort}], enabled: [{name: ShortestFirst}]}}
sweep: {object: load/jobs, field: duration.min, values: [1m, 35m]}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: batch}
count: 8
allocatable: {cpu: 16, memory: 64Gi}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: jobs}
rate: 100/h
daily: [1, 1, 3, 6, 6, 3, 1, 1]
duration: {min: 1m, max: 40m}
requests: {cpu: 2, memory: 4Gi}
