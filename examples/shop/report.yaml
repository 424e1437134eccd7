apiVersion: v1
kind: Pod
metadata: {name: report}
spec:
  containers:
    - name: report
      image: report:1
      resources:
        requests: {cpu: 3, memory: 4Gi}
