"""A cluster in which every in-tree plugin that looks at nodes has some to reject or to prefer."""

from collections.abc import Iterator
from random import Random

from objects import (
    HOSTNAME,
    PREFERRED,
    REQUIRED,
    URGENT,
    ZONE,
    Object,
    affinity,
    node,
    node_name,
    pending_pod,
    priority_class,
    running_pod,
    spread,
    template,
)

DRIVER = "disk.example.com"
APPS = 23
SHARED_DISK = {"name": "disk", "iscsi": {"targetPortal": "10.0.0.1", "iqn": "iqn.2001-04.com.example:disk", "lun": 0}}
HOST_PORT = {"containerPort": 80, "hostPort": 80}


def among(key: str, *values: str) -> Object:
    return {"matchExpressions": [{"key": key, "operator": "In", "values": values}]}


def marked_node(index: int) -> Iterator[Object]:
    item = node(index, pool=["general", "general", "memory", "memory", "batch"][index % 5])
    if index % 7 == 0:
        item["spec"] = {"taints": [{"key": "spot", "effect": "PreferNoSchedule"}]}
    if index % 50 == 1:
        cordon = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
        item["spec"] = {"unschedulable": True, "taints": [cordon]}
    if index % 2:
        item["status"]["images"] = [{"names": ["app:1"], "sizeBytes": 500 << 20}]
    yield item
    spec = {"drivers": [{"name": DRIVER, "nodeID": node_name(index), "allocatable": {"count": 1}}]}
    yield {"apiVersion": "storage.k8s.io/v1", "kind": "CSINode", "metadata": {"name": node_name(index)}, "spec": spec}


def add_claim(pod: Object, zone: str) -> Iterator[Object]:
    """Gives the pod a claim that is bound to a volume in the zone, and yields those two."""
    name, size, modes = pod["metadata"]["name"], {"storage": "1Gi"}, {"accessModes": ["ReadWriteOnce"]}
    pod["spec"]["volumes"] = [
        *pod["spec"].get("volumes", []),
        {"name": "data", "persistentVolumeClaim": {"claimName": name}},
    ]
    volume = {
        "capacity": size,
        "csi": {"driver": DRIVER, "volumeHandle": name},
        "claimRef": {"namespace": "default", "name": name},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [among(ZONE, zone)]}},
    }
    metadata: Object = {"name": name, "labels": {ZONE: zone}}
    yield {"apiVersion": "v1", "kind": "PersistentVolume", "metadata": metadata, "spec": volume | modes}
    claim = {"volumeName": name, "resources": {"requests": size}}
    metadata = {"name": name, "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}
    yield {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": claim | modes}


def demanding(app: str, random: Random) -> Object:
    """A template with a rule for every plugin."""
    rules = spread(app, HOSTNAME, 1, required=True) | affinity("podAntiAffinity", app, HOSTNAME)
    rules["topologySpreadConstraints"] += spread(app, ZONE, 1, required=False)["topologySpreadConstraints"]
    rules["affinity"] |= affinity("podAffinity", f"app-{random.randrange(APPS)}", HOSTNAME, weight=10)["affinity"]
    rules["affinity"]["nodeAffinity"] = {
        REQUIRED: {"nodeSelectorTerms": [among("pool", "general", "memory")]},
        PREFERRED: [{"weight": 10, "preference": among("pool", "memory")}],
    }
    pod = template(app, random.randint(1000, 1600), random.randint(500, 4000), rules | {"volumes": [SHARED_DISK]})
    pod["spec"]["containers"][0]["ports"] = [HOST_PORT]
    return pod


def plugin_cluster(nodes: int) -> Iterator[Object]:
    random = Random(1)
    yield priority_class("urgent", 10)
    for i in range(nodes):
        yield from marked_node(i)
    for i in range(nodes * 4):
        pod = running_pod(i, template(f"app-{i % APPS}", random.randint(300, 900), random.randint(500, 6000)), i // 4)
        if i % 16 == 0:  # On every fourth node, one pod holds the port, the disk and the only room for a volume.
            pod["spec"]["containers"][0]["ports"] = [HOST_PORT]
            pod["spec"]["volumes"] = [SHARED_DISK]
            yield from add_claim(pod, f"zone-{i // 4 % 3}")
        yield pod
    for i in range(max(nodes // 50, 3)):
        pod = pending_pod(i, demanding(f"app-{i % APPS}", random))
        yield from add_claim(pod, f"zone-{i % 3}")
        yield pod
        preemptor = pending_pod(i, template("preemptor", 3000 + i % 1000, rules=URGENT))
        preemptor["metadata"]["name"] = f"preemptor-{i}"
        yield preemptor
