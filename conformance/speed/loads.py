"""The inputs of the lab's benchmark: the same small pods on the same nodes, at once and over days."""

import json
from pathlib import Path

from objects import Object

REQUESTS = {"cpu": "100m", "memory": "128Mi"}


def own(kind: str, name: str, **members: object) -> Object:
    return {"apiVersion": "schedlab/v1", "kind": kind, "metadata": {"name": name}, **members}


def lab_inputs(scale: float) -> list[Path]:
    """Writes a ReplicaSet, a day and ten days."""
    pods = round(100_000 * scale)
    room = {"cpu": 32, "memory": "128Gi", "pods": 110}
    pool = own("NodePool", "general", count=round(1000 * scale), zones=["a", "b", "c"], allocatable=room)
    labels = {"app": "jobs"}
    container = {"name": "main", "image": "app", "resources": {"requests": REQUESTS}}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    spec = {"replicas": pods, "selector": {"matchLabels": labels}, "template": template}
    inputs = {"at-once": {"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": {"name": "jobs"}, "spec": spec}}
    for length in "1d", "10d":
        inputs[length] = own("Load", "jobs", rate=f"{pods}/d", length=length, duration={"mean": "1h"}, requests=REQUESTS)
    paths = [Path(f"build/workloads/{scale:g}/load-{name}.json") for name in inputs]
    for path, pods_of_it in zip(paths, inputs.values(), strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(pool) + json.dumps(pods_of_it))
    return paths
