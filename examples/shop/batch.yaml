# A pod that requests cpu for the whole pod, and not for a container.
apiVersion: v1
kind: Pod
metadata: {name: batch}
spec:
  resources:
    requests: {cpu: 3}
  containers:
    - name: batch
      image: batch:1
