# It is too large for the pool general, and does not tolerate the taint of the pool large.
apiVersion: v1
kind: Pod
metadata: {name: import}
spec:
  containers:
    - name: import
      image: import:1
      resources:
        requests: {cpu: 12, memory: 8Gi}
