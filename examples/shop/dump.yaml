# A small cluster in the form of a dump: each object has a uid, and each running pod has its node.
# A real dump has many more fields.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: general-0
    uid: node-0
    labels: {kubernetes.io/hostname: general-0, topology.kubernetes.io/zone: zone-a}
  status:
    allocatable: {cpu: 4, memory: 16Gi, pods: 110}
- apiVersion: v1
  kind: Node
  metadata:
    name: general-1
    uid: node-1
    labels: {kubernetes.io/hostname: general-1, topology.kubernetes.io/zone: zone-b}
  status:
    allocatable: {cpu: 4, memory: 16Gi, pods: 110}
- apiVersion: v1
  kind: Node
  metadata:
    name: general-2
    uid: node-2
    labels: {kubernetes.io/hostname: general-2, topology.kubernetes.io/zone: zone-c}
  status:
    allocatable: {cpu: 4, memory: 16Gi, pods: 110}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: default, uid: deployment-api}
  spec:
    replicas: 3
    selector:
      matchLabels: {app: api}
    template:
      metadata:
        labels: {app: api}
      spec:
        containers: [{name: api, image: "api:1", resources: {requests: {cpu: 1, memory: 2Gi}}}]
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: api-6d4b9
    namespace: default
    uid: replicaset-api
    labels: {app: api, pod-template-hash: 6d4b9}
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, uid: deployment-api, controller: true}]
  spec:
    replicas: 3
    selector:
      matchLabels: {app: api, pod-template-hash: 6d4b9}
    template:
      metadata:
        labels: {app: api, pod-template-hash: 6d4b9}
      spec:
        containers: [{name: api, image: "api:1", resources: {requests: {cpu: 1, memory: 2Gi}}}]
- apiVersion: v1
  kind: Pod
  metadata:
    name: api-6d4b9-8xk2p
    namespace: default
    uid: pod-api-0
    labels: {app: api, pod-template-hash: 6d4b9}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-6d4b9, uid: replicaset-api, controller: true}]
  spec:
    nodeName: general-0
    containers: [{name: api, image: "api:1", resources: {requests: {cpu: 1, memory: 2Gi}}}]
  status: {phase: Running}
- apiVersion: v1
  kind: Pod
  metadata:
    name: api-6d4b9-h7wqz
    namespace: default
    uid: pod-api-1
    labels: {app: api, pod-template-hash: 6d4b9}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-6d4b9, uid: replicaset-api, controller: true}]
  spec:
    nodeName: general-1
    containers: [{name: api, image: "api:1", resources: {requests: {cpu: 1, memory: 2Gi}}}]
  status: {phase: Running}
- apiVersion: v1
  kind: Pod
  metadata:
    name: api-6d4b9-tn5vc
    namespace: default
    uid: pod-api-2
    labels: {app: api, pod-template-hash: 6d4b9}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-6d4b9, uid: replicaset-api, controller: true}]
  spec:
    nodeName: general-2
    containers: [{name: api, image: "api:1", resources: {requests: {cpu: 1, memory: 2Gi}}}]
  status: {phase: Running}
- apiVersion: v1
  kind: Pod
  metadata: {name: import, namespace: default, uid: pod-import}
  spec:
    containers: [{name: import, image: "import:1", resources: {requests: {memory: 32Gi}}}]
  status: {phase: Pending}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {name: default, namespace: default, uid: account-default}
kind: List
