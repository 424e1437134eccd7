apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: pair}
spec:
  devices:
    requests:
      - name: gpus
        exactly:
          deviceClassName: gpu
          count: 2
          selectors:
            - cel:
                expression: device.attributes["gpu.example.com"].nvlink
---
apiVersion: v1
kind: Pod
metadata: {name: linked}
spec:
  resourceClaims:
    - {name: gpus, resourceClaimName: pair}
  containers:
    - name: app
      image: train:1
      resources:
        claims: [{name: gpus}]
