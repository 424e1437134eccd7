"""A running cluster with all that its API server would say of it, most of which scheduling never looks at."""

import json
import uuid
from collections.abc import Iterator
from hashlib import sha256
from random import Random
from typing import Any

from objects import Object, controller, node, node_name, template, usual_rules

TIME = "2025-06-01T08:00:00Z"
NAMESPACES = 20
NODE_CONDITIONS = {"MemoryPressure": "False", "DiskPressure": "False", "PIDPressure": "False", "Ready": "True"}
POD_CONDITIONS = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"]
TOKEN_PATH = "/var/run/secrets/kubernetes.io/serviceaccount"
TOKEN_SOURCES = [
    {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
    {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
    {
        "downwardAPI": {
            "items": [{"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}}]
        }
    },
]
TOLERATIONS = [
    {"key": f"node.kubernetes.io/{key}", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
    for key in ("not-ready", "unreachable")
]


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def address(network: int, index: int) -> str:
    return f"10.{network + (index >> 16)}.{index >> 8 & 255}.{index & 255}"


def image(app_index: int) -> str:
    return f"registry.example.com/team-{app_index % NAMESPACES}/app-{app_index}"


def stored(item: Object, owner: Object | None = None, **metadata: Any) -> Object:
    """The object with further metadata, and with what the API server adds."""
    metadata = item.get("metadata", {}) | metadata
    seed = digest(item["kind"] + metadata["name"])
    metadata |= {"uid": str(uuid.UUID(seed[:32])), "resourceVersion": str(int(seed[:6], 16)), "creationTimestamp": TIME}
    if owner:
        reference = {key: (owner | owner["metadata"])[key] for key in ("apiVersion", "kind", "name", "uid")}
        metadata["ownerReferences"] = [reference | {"controller": True, "blockOwnerDeletion": True}]
        metadata["namespace"] = owner["metadata"]["namespace"]
    return item | {"metadata": metadata}


def full_node(index: int, app_indices: list[int]) -> Object:
    item = stored(node(index, 32), annotations={"volumes.kubernetes.io/controller-managed-attach-detach": "true"})
    item["metadata"]["labels"] |= {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
    item["spec"] = {"providerID": f"example://{node_name(index)}"}
    times = {"lastHeartbeatTime": TIME, "lastTransitionTime": TIME}
    item["status"] |= {
        "addresses": [{"type": "InternalIP", "address": address(0, index)}],
        "conditions": [
            {"type": name, "status": status, "reason": "KubeletReport", "message": f"{name} is {status}"} | times
            for name, status in NODE_CONDITIONS.items()
        ],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": 10250}},
        "images": [
            {"names": [f"{image(i)}@sha256:{digest(image(i))}", f"{image(i)}:1.0"], "sizeBytes": (20 + i % 400) << 20}
            for i in app_indices
        ],
        "nodeInfo": {"architecture": "amd64", "operatingSystem": "linux", "kubeletVersion": "v1.34.3"},
    }
    return item


def full_template(index: int, random: Random) -> Object:
    app = f"app-{index:05}"
    pod = template(app, random.choice([50, 100, 250, 500]), 128 << random.randrange(5), usual_rules(app, index))
    container = pod["spec"]["containers"][0]
    probe = {"periodSeconds": 10, "timeoutSeconds": 1, "successThreshold": 1, "failureThreshold": 3}
    container |= {
        "image": f"{image(index)}:1.0",
        "imagePullPolicy": "IfNotPresent",
        "env": [{"name": f"SETTING_{i}", "value": f"{app}-value-{i}"} for i in range(random.randint(2, 10))],
        "ports": [{"name": "http", "containerPort": 8080, "protocol": "TCP"}],
        "livenessProbe": probe | {"httpGet": {"path": "/live", "port": 8080, "scheme": "HTTP"}},
        "readinessProbe": probe | {"httpGet": {"path": "/ready", "port": 8080, "scheme": "HTTP"}},
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
    }
    container["resources"]["limits"] = {"memory": container["resources"]["requests"]["memory"]}
    pod["spec"] |= {
        "dnsPolicy": "ClusterFirst",
        "restartPolicy": "Always",
        "schedulerName": "default-scheduler",
        "securityContext": {"runAsNonRoot": True},
        "terminationGracePeriodSeconds": 30,
    }
    return pod


def full_pod(index: int, replica_set: Object, node_index: int) -> Object:
    of, prefix = replica_set["spec"]["template"], replica_set["metadata"]["name"] + "-"
    container, volume = of["spec"]["containers"][0], f"kube-api-access-{digest(str(index))[:5]}"
    mounts = [{"name": volume, "mountPath": TOKEN_PATH, "readOnly": True}]
    spec = of["spec"] | {
        "containers": [container | {"volumeMounts": mounts}],
        "enableServiceLinks": True,
        "nodeName": node_name(node_index),
        "preemptionPolicy": "PreemptLowerPriority",
        "priority": 0,
        "serviceAccount": "default",
        "serviceAccountName": "default",
        "tolerations": TOLERATIONS,
        "volumes": [{"name": volume, "projected": {"defaultMode": 420, "sources": TOKEN_SOURCES}}],
    }
    container_status = {
        "name": container["name"],
        "containerID": f"containerd://{digest(f'container {index}')}",
        "image": container["image"],
        "imageID": f"sha256:{digest(container['image'])}",
        "allocatedResources": container["resources"]["requests"],
        "resources": container["resources"],
        "lastState": {},
        "state": {"running": {"startedAt": TIME}},
        "ready": True,
        "started": True,
        "restartCount": 0,
        "volumeMounts": mounts,
    }
    status = {
        "phase": "Running",
        "conditions": [
            {"type": name, "status": "True", "lastProbeTime": None, "lastTransitionTime": TIME}
            for name in POD_CONDITIONS
        ],
        "containerStatuses": [container_status],
        "hostIP": address(0, node_index),
        "hostIPs": [{"ip": address(0, node_index)}],
        "podIP": address(128, index),
        "podIPs": [{"ip": address(128, index)}],
        "qosClass": "Burstable",
        "startTime": TIME,
    }
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": of["metadata"], "spec": spec, "status": status}
    return stored(pod, replica_set, name=f"{prefix}{index:05x}", generateName=prefix, generation=1)


def application(index: int, replicas: int, random: Random) -> tuple[Object, Object, Object]:
    """A Deployment, its ReplicaSet and its Service."""
    pod, namespace = full_template(index, random), f"team-{index % NAMESPACES:02}"
    labels, revision = pod["metadata"]["labels"], digest(str(index))[:10]
    status = {"observedGeneration": 1} | dict.fromkeys(["replicas", "readyReplicas", "availableReplicas"], replicas)
    common = {"generation": 1, "annotations": {"deployment.kubernetes.io/revision": "1"}}
    deployment = stored(controller("Deployment", replicas, pod), None, namespace=namespace, labels=labels, **common)
    hashed = {"labels": labels | {"pod-template-hash": revision}}
    replica_set = controller("ReplicaSet", replicas, pod | {"metadata": hashed})
    replica_set = stored(replica_set, deployment, name=f"{labels['app']}-{revision}", **hashed, **common)
    ports = [{"name": "http", "port": 80, "protocol": "TCP", "targetPort": 8080}]
    spec = {"type": "ClusterIP", "clusterIP": address(96, index), "selector": labels, "ports": ports}
    service = stored({"apiVersion": "v1", "kind": "Service", "spec": spec}, name=labels["app"], namespace=namespace)
    return deployment | {"status": status}, replica_set | {"status": status}, service


def schema(depth: int) -> Object:
    described = {
        "description": "What the field means, what it defaults to, and when it may be changed. " * 2 + "Optional."
    }
    if depth == 0:
        return described | {"type": "string"}
    return described | {"type": "object", "properties": {f"field{i}": schema(depth - 1) for i in range(6)}}


def custom_resource_definition(index: int) -> Object:
    names = {"kind": f"Widget{index}", "plural": f"widget{index}s"}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema(4)}}
    spec = {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]}
    item = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec}
    return stored(item, name=f"{names['plural']}.example.com")


def dump(nodes: int) -> Iterator[Object]:
    """Thirty pods to a node. Each kind is in the order of namespaces and names."""
    random = Random(1)
    apps: list[tuple[Object, Object, Object]] = []
    app_of_pod: list[int] = []
    while left := nodes * 30 - len(app_of_pod):
        replicas = min(random.choice([1, 2, 3, 5, 10, 20, 40, 80]), nodes, left)
        app_of_pod += [len(apps)] * replicas
        apps.append(application(len(apps), replicas, random))

    # Pods go round the nodes, and so round the zones, which keeps their rules.
    yield from (full_node(i, app_of_pod[i::nodes]) for i in range(nodes))
    yield from (stored({"apiVersion": "v1", "kind": "Namespace"}, name=f"team-{i:02}") for i in range(NAMESPACES))
    for i in sorted(range(len(app_of_pod)), key=lambda i: app_of_pod[i] % NAMESPACES):
        yield full_pod(i, apps[app_of_pod[i]][1], i % nodes)
    for kind in zip(*apps, strict=True):
        yield from sorted(kind, key=lambda item: item["metadata"]["namespace"])
    yield from map(custom_resource_definition, range(1 + nodes // 50))


def field_set(value: Any) -> Object:
    """The names in a value, as managedFields lists them."""
    if isinstance(value, dict):
        return {f"f:{key}": field_set(member) for key, member in value.items()}
    fields: Object = {}
    for item in value if isinstance(value, list) else []:
        if isinstance(item, dict) and (key := {name: item[name] for name in ("name", "type") if name in item}):
            fields["k:" + json.dumps(key, separators=(",", ":"))] = {".": {}} | field_set(item)
    return fields


def dump_with_managed_fields(nodes: int) -> Iterator[Object]:
    for item in dump(nodes):
        entry = {"apiVersion": item["apiVersion"], "fieldsType": "FieldsV1", "operation": "Update", "time": TIME}
        managed = [
            entry | {"manager": f"{part}-writer", "fieldsV1": field_set({part: item[part]})}
            for part in ("spec", "status")
            if part in item
        ]
        yield item | {"metadata": item["metadata"] | {"managedFields": managed}}
