# GPU packing that avoids fragments
#
# By default the scheduler does not count GPUs when it scores, so small jobs end up on every node, and a job that
# needs a whole node finds none. This rule puts each job where it leaves the fewest GPUs free.
#
# Wins: when jobs ask for little cpu, training starts much sooner, and fewer GPUs are stranded.
# Loses: cpu and memory are stranded on the packed nodes. Where cpu runs out before GPUs do, it gains nothing.
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: TightestGpus}
score: 100 - 12 * (node.free['nvidia.com/gpu'] - pod.requests['nvidia.com/gpu'])
---
apiVersion: schedlab/v1
kind: Experiment
policies:
  - name: default
  - name: tightest
    profile:
      plugins: {multiPoint: {enabled: [{name: TightestGpus, weight: 10}]}}
sweep: {object: load/notebooks, field: requests.cpu, values: [4, 62]}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: gpu}
count: 10
allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: notebooks}
rate: 16/h
duration: {mean: 30m}
requests: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 1}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: inference}
rate: 24/h
duration: {mean: 30m}
requests: {cpu: 2, memory: 16Gi, nvidia.com/gpu: [1, 2]}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: training}
rate: 2/h
duration: {mean: 1h}
requests: {cpu: 8, memory: 128Gi, nvidia.com/gpu: 8}
