"""The Kubernetes objects and placement rules that the workloads are made of."""

from typing import Any

Object = dict[str, Any]

ZONE = "topology.kubernetes.io/zone"
HOSTNAME = "kubernetes.io/hostname"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
URGENT = {"priorityClassName": "urgent"}
GPU_DRIVER = "gpu.example.com"


def node_name(index: int) -> str:
    return f"node-{index:06}"


def node(index: int, cores: int = 4, pool: str = "general") -> Object:
    """Nodes take turns in three zones, and have 8 GiB a core. Those of the pool "batch" are tainted."""
    labels = {HOSTNAME: node_name(index), ZONE: f"zone-{index % 3}", "pool": pool}
    resources = {"cpu": str(cores), "memory": f"{8 * cores}Gi", "pods": "110"}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": node_name(index), "labels": labels},
        "spec": {"taints": [{"key": "dedicated", "value": pool, "effect": "NoSchedule"}]} if pool == "batch" else {},
        "status": {"capacity": resources, "allocatable": resources},
    }


def template(app: str, milli_cpu: int = 100, mebibytes: int = 500, rules: Object | None = None) -> Object:
    requests = {"cpu": f"{milli_cpu}m", "memory": f"{mebibytes}Mi"}
    containers = [{"name": "c", "image": "app:1", "resources": {"requests": requests}}]
    return {
        "metadata": {"labels": {"app": app}},
        "spec": {"containers": containers, "terminationGracePeriodSeconds": 0, **(rules or {})},
    }


def pending_pod(index: int, of: Object) -> Object:
    metadata = {"name": f"new-{index:07}", "namespace": "default", **of["metadata"]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": of["spec"]}


def running_pod(index: int, of: Object, node_index: int) -> Object:
    pod = pending_pod(index, of)
    pod["metadata"]["name"] = f"old-{index:07}"
    return pod | {"spec": of["spec"] | {"nodeName": node_name(node_index)}, "status": {"phase": "Running"}}


def controller(kind: str, replicas: int, of: Object) -> Object:
    """A Deployment, ReplicaSet or StatefulSet, named after its pods' app."""
    labels = of["metadata"]["labels"]
    spec = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": of}
    if kind == "StatefulSet":
        spec["serviceName"] = labels["app"]
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": labels["app"]}, "spec": spec}


def priority_class(name: str, value: int) -> Object:
    return {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}, "value": value}


def disruption_budget(app: str) -> Object:
    spec = {"maxUnavailable": 1, "selector": {"matchLabels": {"app": app}}}
    return {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": app}, "spec": spec}


def resource_object(kind: str, name: str, spec: Object) -> Object:
    return {"apiVersion": "resource.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}


def gpu_class() -> Object:
    selector = {"cel": {"expression": f"device.driver == '{GPU_DRIVER}'"}}
    return resource_object("DeviceClass", GPU_DRIVER, {"selectors": [selector]})


def gpu_slice(node_index: int, count: int) -> Object:
    """A node's pool, as a driver publishes it. No two devices have the same attributes."""
    name = node_name(node_index)
    devices = [
        {
            "name": f"gpu-{i}",
            "attributes": {
                "driverVersion": {"version": "1.0.0"},
                "index": {"int": i},
                "model": {"string": "large"},
                "uuid": {"string": f"gpu-{node_index:08x}-{i:04x}"},
            },
            "capacity": {"memory": {"value": "80Gi"}},
        }
        for i in range(count)
    ]
    pool = {"name": name, "generation": 1, "resourceSliceCount": 1}
    spec = {"driver": GPU_DRIVER, "nodeName": name, "pool": pool, "devices": devices}
    return resource_object("ResourceSlice", f"{name}-gpus", spec)


def gpu_claim_template(name: str) -> Object:
    """For one GPU, chosen by its memory."""
    expression = f"device.capacity['{GPU_DRIVER}'].memory.compareTo(quantity('40Gi')) >= 0"
    request = {"deviceClassName": GPU_DRIVER, "selectors": [{"cel": {"expression": expression}}]}
    claim = {"devices": {"requests": [{"name": "gpu", "exactly": request}]}}
    return resource_object("ResourceClaimTemplate", name, {"spec": claim})


def peers(app: str, topology_key: str) -> Object:
    return {"topologyKey": topology_key, "labelSelector": {"matchLabels": {"app": app}}}


def spread(app: str, topology_key: str, max_skew: int, *, required: bool) -> Object:
    action = "DoNotSchedule" if required else "ScheduleAnyway"
    return {
        "topologySpreadConstraints": [{"maxSkew": max_skew, "whenUnsatisfiable": action} | peers(app, topology_key)]
    }


def affinity(kind: str, app: str, topology_key: str, weight: int | None = None) -> Object:
    """`kind` is podAffinity or podAntiAffinity. The term is required unless it has a weight."""
    term = peers(app, topology_key)
    terms = {PREFERRED: [{"weight": weight, "podAffinityTerm": term}]} if weight else {REQUIRED: [term]}
    return {"affinity": {kind: terms}}


def usual_rules(app: str, index: int) -> Object:
    """Of ten applications in a row, three have no rule, and seven keep their pods apart in some way."""
    over_zones = spread(app, ZONE, 1, required=True)
    one_to_a_node = affinity("podAntiAffinity", app, HOSTNAME)
    kinds = [
        {},
        over_zones,
        one_to_a_node,
        {},
        affinity("podAntiAffinity", app, HOSTNAME, weight=100),
        spread(app, HOSTNAME, 1, required=False),
        {},
        over_zones | one_to_a_node,
        spread(app, HOSTNAME, 2, required=True),
        spread(app, ZONE, 1, required=False) | affinity("podAntiAffinity", app, HOSTNAME, weight=50),
    ]
    return kinds[index % len(kinds)]
