apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: best-gpu}
spec:
  spec:
    devices:
      requests:
        - name: gpu
          firstAvailable:
            - name: fast
              deviceClassName: gpu
              selectors:
                - cel:
                    expression: device.attributes["gpu.example.com"].model == "A100"
            - name: any
              deviceClassName: gpu
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 2
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      resourceClaims:
        - {name: gpu, resourceClaimTemplateName: best-gpu}
      containers:
        - name: app
          image: serve:1
          resources:
            claims: [{name: gpu}]
