# The next version of manifests/api.yaml: a new image, and a larger cpu request.
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 3
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: api
          image: api:2
          resources:
            requests: {cpu: 3500m, memory: 2Gi}
