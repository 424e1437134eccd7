apiVersion: schedlab/v1
kind: Scenario
steps:
  - fail: {nodes: {topology.kubernetes.io/zone: zone-b}}
  - wait: 10m
  - expect: {workload: deployment/api, scheduled: 3}
  - expect: {workload: deployment/web, scheduled: 6}
