apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - plugins:
      multiPoint:
        enabled: [{name: ZonePolicy}]
---
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: ZonePolicy}
filter:
  - pods: {app: api}
    nodes: {topology.kubernetes.io/zone: zone-c}
    reason: node(s) were in a zone that is closed to api
