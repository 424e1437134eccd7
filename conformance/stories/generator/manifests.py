"""Small objects as people write them, and edits to them. CPU is in millicores."""

from __future__ import annotations

from typing import Any

from control_plane import Object
from differential.generator.dice import HOSTNAME, ZONE

API_VERSIONS = {
    kind: version
    for version, kinds in {
        "apps/v1": "Deployment StatefulSet DaemonSet",
        "batch/v1": "Job CronJob",
        "policy/v1": "PodDisruptionBudget",
        "autoscaling/v2": "HorizontalPodAutoscaler",
        "storage.k8s.io/v1": "StorageClass CSIDriver CSINode",
        "scheduling.k8s.io/v1": "PriorityClass",
        "node.k8s.io/v1": "RuntimeClass",
    }.items()
    for kind in kinds.split()
}
POD = "spec.template.spec"
MAIN = f"{POD}.containers.0"
MEMORY_MI = 128
GPU = "nvidia.com/gpu"
RECREATE = {"type": "Recreate"}


def make(kind: str, name: str, namespace: str | None = None, /, **fields: Any) -> Object:
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": API_VERSIONS.get(kind, "v1"), "kind": kind, "metadata": metadata, **fields}


def at(item: Any, path: str) -> Any:
    """What lies at a dotted path, in which a number is an index. Missing maps are made."""
    for key in filter(None, path.split(".")):
        item = item[int(key)] if key.isdigit() else item.setdefault(key, {})
    return item


def put(item: Object, path: str, value: Any) -> None:
    """None removes the field."""
    holder, _, key = path.rpartition(".")
    if value is None:
        at(item, holder).pop(key, None)
    else:
        at(item, holder)[key] = value


def container(name: str, cpu: int) -> Object:
    requests = {"cpu": f"{cpu}m", "memory": f"{MEMORY_MI}Mi"}
    return {"name": name, "image": f"example.com/{name}:1", "resources": {"requests": requests}}


def workload(kind: str, name: str, namespace: str, cpu: int, replicas: int) -> Object:
    template: Object = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container(name, cpu)]}}
    selector = {"selector": {"matchLabels": {"app": name}}}
    specs: dict[str, Object] = {
        "Deployment": {"replicas": replicas, **selector},
        "StatefulSet": {"replicas": replicas, "serviceName": name, **selector},
        "DaemonSet": selector,
        "Job": {"parallelism": replicas, "completions": replicas},
    }
    if kind == "Job":
        template["spec"]["restartPolicy"] = "Never"
    return make(kind, name, namespace, spec=specs[kind] | {"template": template})


def rolling(surge: int | str, unavailable: int | str) -> Object:
    return {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}}


def set_cpu(item: Object, cpu: int) -> None:
    put(item, f"{MAIN}.resources.requests.cpu", f"{cpu}m")


def bump_image(item: Object) -> None:
    at(item, MAIN)["image"] += ".1"


def taint(key: str, value: str = "yes") -> Object:
    """It is also the toleration of that taint."""
    return {"key": key, "value": value, "effect": "NoSchedule"}


def node(name: str, cpu: int, zone: str, labels: Object, taints: list[Object], resources: Object) -> Object:
    room = {"cpu": f"{cpu}m", "memory": "32Gi", "pods": "110", **resources}
    ready = {"type": "Ready", "status": "True"}
    item = make("Node", name, spec={"taints": taints}, status={"capacity": room, "conditions": [ready]})
    item["metadata"]["labels"] = {HOSTNAME: name, ZONE: zone, "kubernetes.io/os": "linux", **labels}
    item["metadata"]["annotations"] = {"volumes.kubernetes.io/controller-managed-attach-detach": "true"}
    return item


def claim_spec(storage_class: str | None, mode: str = "ReadWriteOnce", gibibytes: int = 10) -> Object:
    spec = {"accessModes": [mode], "resources": {"requests": {"storage": f"{gibibytes}Gi"}}}
    return spec | ({"storageClassName": storage_class} if storage_class else {})


def mount(item: Object, source: Object | None = None, template: Object | None = None) -> None:
    """Gives the pods a volume with that source, or each a claim from that template."""
    put(item, f"{MAIN}.volumeMounts", [{"name": "data", "mountPath": "/data"}])
    if source:
        put(item, f"{POD}.volumes", [{"name": "data", **source}])
    if template:
        put(item, "spec.volumeClaimTemplates", [{"metadata": {"name": "data"}, "spec": template}])
