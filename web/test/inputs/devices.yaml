apiVersion: schedlab/v1
kind: Scenario
kubernetes: "1.35"
featureGates: { DRAPartitionableDevices: true, DRAConsumableCapacity: true, DRADeviceTaints: true }
---
apiVersion: schedlab/v1
kind: NodePool
metadata: { name: worker }
count: 2
allocatable: { cpu: 8, memory: 32Gi }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: cards }
spec:
  driver: gpu.example.com
  nodeName: worker-0
  pool: { name: worker-0, generation: 1, resourceSliceCount: 2 }
  sharedCounters: [{ name: card, counters: { memory: { value: 40Gi } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: gpus }
spec:
  driver: gpu.example.com
  nodeName: worker-0
  pool: { name: worker-0, generation: 1, resourceSliceCount: 2 }
  devices:
    - name: whole
      attributes: { profile: { string: large }, firmware: { version: 1.2.0 } }
      capacity: { memory: { value: 40Gi } }
      consumesCounters: [{ counterSet: card, counters: { memory: { value: 40Gi } } }]
    - name: half
      attributes: { profile: { string: small }, bus.example.com/root: { int: 0 } }
      capacity: { memory: { value: 20Gi } }
      consumesCounters: [{ counterSet: card, counters: { memory: { value: 20Gi } } }]
    - name: hot
      attributes: { profile: { string: large } }
      taints: [{ key: example.com/hot, effect: NoSchedule }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: fabric }
spec:
  driver: nic.example.com
  allNodes: true
  pool: { name: fabric, generation: 1, resourceSliceCount: 1 }
  devices:
    - { name: link, allowMultipleAllocations: true, capacity: { bandwidth: { value: 10G } } }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu }
spec: { selectors: [{ cel: { expression: 'device.driver == "gpu.example.com"' } }] }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: nic }
spec: { selectors: [{ cel: { expression: 'device.driver == "nic.example.com"' } }] }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: half-and-link }
spec:
  spec:
    devices:
      requests:
        - name: gpu
          exactly:
            deviceClassName: gpu
            selectors: [{ cel: { expression: 'device.attributes["gpu.example.com"].profile == "small"' } }]
        - name: nic
          exactly: { deviceClassName: nic, capacity: { requests: { bandwidth: 4G } } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: large }
spec:
  devices:
    requests:
      - name: gpu
        exactly:
          deviceClassName: gpu
          selectors: [{ cel: { expression: 'device.attributes["gpu.example.com"].profile == "large"' } }]
---
apiVersion: v1
kind: Pod
metadata: { name: notebook }
spec:
  resourceClaims: [{ name: both, resourceClaimTemplateName: half-and-link }]
  containers: [{ name: app, image: app }]
---
apiVersion: v1
kind: Pod
metadata: { name: train }
spec:
  resourceClaims: [{ name: card, resourceClaimName: large }]
  containers: [{ name: app, image: app }]
