"""Workloads, and steps that change them and the nodes."""

from __future__ import annotations

from control_plane import Object

from .dice import NODE_LABELS, TAINT_KEYS, ZONE, Dice, make
from .pod_spec import pod_labels, pod_spec
from .storage import DELAYED_CLASSES, Storage

KINDS = ["Deployment", "Deployment", "Deployment", "StatefulSet", "StatefulSet", "ReplicaSet", "DaemonSet", "Job"]


def make_workloads(dice: Dice, nodes: list[Object], schedulers: list[str], storage: Storage) -> list[Object]:
    workloads = []
    for i in range(dice.randint(2, 6)):
        kind, name = dice.choice(KINDS), f"w{i}"
        labels = pod_labels(dice) | {"workload": name}
        spec: Object = {"template": {"metadata": {"labels": labels}, "spec": pod_spec(dice, labels, nodes, schedulers)}}
        if kind == "Job":
            spec["template"]["spec"]["restartPolicy"] = "Never"
            spec["parallelism"] = dice.randint(1, 5)
        else:
            spec["selector"] = {"matchLabels": {"workload": name}}
        if kind not in ("Job", "DaemonSet"):
            spec["replicas"] = dice.randint(1, 10)
        if kind == "StatefulSet":
            spec |= dice.maybe(0.5, podManagementPolicy="Parallel")
            if storage.enabled:
                claim = {"metadata": {"name": "data"}, "spec": storage.claim_spec(dice.choice(DELAYED_CLASSES))}
                spec["volumeClaimTemplates"] = [claim]
        workloads.append(make("batch/v1" if kind == "Job" else "apps/v1", kind, name, spec=spec))
    return workloads


def make_steps(dice: Dice, nodes: list[Object], workloads: list[Object], later: list[Object]) -> list[Object]:
    """`later` are objects for a step to apply."""
    # Each node is the subject of one step at most, so none is asked for after it has gone.
    names = [node["metadata"]["name"] for node in dice.sample(nodes, min(len(nodes), 5))]

    def step(node: str) -> Object:
        workload = dice.choice(workloads)
        named = {"workload": f"{workload['kind'].lower()}/{workload['metadata']['name']}"}
        key = dice.pick(ZONE, *NODE_LABELS)
        effect = dice.pick("NoSchedule", "PreferNoSchedule", "NoExecute")
        options: list[Object] = [
            {dice.pick("cordon", "drain", "drain", "fail"): {"node": node}},
            {"delete": {"node": node}},
            {"taint": {"node": node, "add": f"{dice.choice(TAINT_KEYS)}-step=x:{effect}"}},
            {"label": {"node": node, "set": {key: dice.choice(NODE_LABELS[key])}}},
            {"addNodes": {"like": node, "count": dice.randint(1, 3)}},
            {"wait": dice.pick("1m", "10m")},
            {"apply": later},
            {"delete": {"pods": {"workload": workload["metadata"]["name"]}}},
        ]
        if "replicas" in workload["spec"]:
            options += [{"scale": {**named, "replicas": dice.randint(0, 14)}}] * 2
        if workload["kind"] in ("Deployment", "StatefulSet", "DaemonSet"):
            options += [{"restart": named}] * 2
        return dice.choice(options)

    steps = [step(node) for node in names[: dice.randint(1, 5)]]
    # A known difference: which nodes are sampled after one has changed its zone.
    return [one for one in steps if len(nodes) < 100 or ZONE not in one.get("label", {}).get("set", {})]
