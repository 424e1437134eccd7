apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  minAvailable: 5
  selector:
    matchLabels: {app: web}
---
apiVersion: schedlab/v1
kind: Scenario
steps:
  - drain: {node: general-0}
