"""Pods that run or wait, and the objects that set rules for them."""

from __future__ import annotations

import copy

from control_plane import Object

from .dice import POD_LABELS, Dice, make
from .pod_spec import PRIORITIES, pod_labels, pod_spec
from .storage import Storage

LESSER = ["scavenger", "low", "low", "high"]
GREATER = ["high", "top"]
TEAMS = {"shop": "blue", "ops": "red"}


def make_policies(dice: Dice) -> list[Object]:
    objects = [make("v1", "Namespace", name, metadata={"labels": {"team": team}}) for name, team in TEAMS.items()]
    for name, value in PRIORITIES.items():
        policy = {"preemptionPolicy": "Never"} if name == "polite" else {}
        default = dice.maybe(0.15, globalDefault=True) if name == "low" else {}
        objects.append(make("scheduling.k8s.io/v1", "PriorityClass", name, value=value, **policy, **default))
    scheduling = dice.maybe(0.5, nodeSelector={"disk": "ssd"}, tolerations=[{"key": "spot", "operator": "Exists"}])
    overhead = {"podFixed": {"cpu": "120m", "memory": "160Mi"}}
    objects.append(
        make("node.k8s.io/v1", "RuntimeClass", "sandbox", handler="h", overhead=overhead, scheduling=scheduling)
    )
    if dice.uses("limit ranges", 0.2):
        limits = [{"type": "Container", "defaultRequest": {"cpu": "150m", "memory": "100Mi"}}]
        objects.append(make("v1", "LimitRange", "defaults", dice.namespace(), spec={"limits": limits}))
    return objects + make_selecting(dice)


def make_selecting(dice: Dice) -> list[Object]:
    """Services and budgets."""
    objects = []
    for i in range(4):
        if dice.uses("services", 0.5):
            key = dice.pick("app", "app", "tier")
            spec: Object = {"selector": {key: dice.choice(POD_LABELS[key])}, "ports": [{"port": 80}]}
            objects.append(make("v1", "Service", f"s{i}", dice.namespace(), spec=spec))
        if dice.uses("budgets", 0.5):
            spec = {"selector": dice.pod_selector({}), "minAvailable": dice.pick(1, 3, 8, 100)}
            given = dice.maybe(0.5, status={"disruptionsAllowed": dice.randint(0, 2)})
            objects.append(make("policy/v1", "PodDisruptionBudget", f"b{i}", dice.namespace(), spec=spec, **given))
    return objects


def make_pods(dice: Dice, nodes: list[Object], schedulers: list[str], storage: Storage) -> list[Object]:
    """Groups of like pods, as replicas are. Running pods are put anywhere, whether or not they fit."""
    names = [node["metadata"]["name"] for node in nodes]
    most = min(4 * len(nodes), 250 if dice.crowded else 100)
    running = most if dice.crowded else dice.randint(0, most // 2)
    wanted = running + dice.randint(10, 25 if dice.crowded else min(20 + 6 * len(nodes), 110))
    # No kubelet runs two pods with one host port.
    without_ports = dice.sample(names, len(names))
    pods: list[Object] = []
    while len(pods) < wanted:
        labels, namespace = pod_labels(dice), dice.namespace()
        spec = pod_spec(dice, labels, nodes, schedulers)
        has_ports = any("ports" in one for one in spec["containers"] + spec.get("initContainers", []))
        add_volumes = storage.volumes_for(namespace)
        for _ in range(dice.pick(1, 1, 2, 3, 6)):
            pod = make("v1", "Pod", f"p{len(pods)}", namespace, metadata={"labels": labels}, spec=copy.deepcopy(spec))
            is_running = dice.chance(running / wanted) and bool(without_ports or not has_ports)
            add_volumes(pod["spec"], is_running)
            if dice.crowded:
                pod["spec"] |= dice.maybe(0.9, priorityClassName=dice.choice(LESSER if is_running else GREATER))
            if is_running:
                run_on(dice, pod, without_ports.pop() if has_ports else dice.choice(names))
            elif dice.uses("nominations", 0.05):
                pod["status"] = {"nominatedNodeName": dice.choice(names)}
            pods.append(pod)
    return pods


def is_pending(item: Object) -> bool:
    return item["kind"] == "Pod" and "nodeName" not in item["spec"]


def run_on(dice: Dice, pod: Object, node: str) -> None:
    pod["spec"]["nodeName"] = node
    status: Object = {"phase": "Running" if dice.chance(0.97) else "Succeeded"}
    pod["status"] = status | dice.maybe(0.95, startTime=f"2025-01-{dice.randint(1, 28):02}T00:00:00Z")
    if dice.uses("terminating pods", 0.08):
        pod["metadata"]["deletionTimestamp"] = "2025-02-01T00:00:00Z"
        victim = {"type": "DisruptionTarget", "status": "True", "reason": "PreemptionByScheduler"}
        pod["status"] |= dice.maybe(0.5, conditions=[victim])
    if dice.uses("resizes", 0.08):
        sizes = [{"cpu": dice.pick("50m", "900m"), "memory": dice.pick("32Mi", "2Gi")} for _ in range(2)]
        actual = dice.maybe(0.8, resources={"requests": sizes[0]}, allocatedResources=sizes[1])
        pod["status"]["containerStatuses"] = [{"name": "c0", **actual}]
        infeasible = {"type": "PodResizePending", "status": "True", "reason": "Infeasible"}
        pod["status"] |= dice.maybe(0.3, conditions=[infeasible])
