# Two nodes without devices, one with two L4s, and one with two A100s.
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 2
allocatable: {cpu: 8, memory: 32Gi}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: l4}
allocatable: {cpu: 16, memory: 64Gi}
---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: a100}
allocatable: {cpu: 32, memory: 256Gi}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: l4-0-gpus}
spec:
  driver: gpu.example.com
  nodeName: l4-0
  pool: {name: l4-0, generation: 1, resourceSliceCount: 1}
  devices:
    - name: gpu-0
      attributes: {model: {string: L4}}
      capacity: {memory: {value: 24Gi}}
    - name: gpu-1
      attributes: {model: {string: L4}}
      capacity: {memory: {value: 24Gi}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a100-0-gpus}
spec:
  driver: gpu.example.com
  nodeName: a100-0
  pool: {name: a100-0, generation: 1, resourceSliceCount: 1}
  devices:
    - name: gpu-0
      attributes: {model: {string: A100}, nvlink: {bool: true}}
      capacity: {memory: {value: 80Gi}}
    - name: gpu-1
      attributes: {model: {string: A100}, nvlink: {bool: true}}
      capacity: {memory: {value: 80Gi}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors:
    - cel:
        expression: device.driver == "gpu.example.com"
