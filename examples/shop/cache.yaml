# Its pods keep files on their nodes' disks.
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  replicas: 6
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      containers:
        - name: cache
          image: cache:1
          resources:
            requests: {cpu: 250m, memory: 1Gi}
      volumes:
        - name: scratch
          emptyDir: {}
