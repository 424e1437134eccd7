# Gangs
#
# A training job works only while all of its pods run. By default each pod takes room as it comes free, and holds it
# idle until the last has found some. This one rule serves every gang: its pods reserve their nodes, and give them
# back unless the whole gang has room within the timeout.
#
# Wins: single pods can use the room that a gang would have held idle, and their worst waits fall.
# Loses: a gang has to find all of its room at once, so in a busy cluster it waits longer.
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: Gangs}
permit:
  - gang: pod.annotations['schedlab/gang']
    quorum: int(pod.annotations['schedlab/gang-size'])
    timeout: 1m
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: gangs
    profile:
      plugins: {multiPoint: {enabled: [{name: Gangs}]}}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: gpu}
count: 4
allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: training}
rate: 12/d
gangSize: 20
duration: 20m
requests: {cpu: 4, nvidia.com/gpu: 1}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: single}
rate: 50/h
duration: {mean: 20m}
requests: {cpu: 4, nvidia.com/gpu: 1}
