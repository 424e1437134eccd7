"""The scenarios on which the controllers are compared. Each has one outcome, however ties fall."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from control_plane import Object

HOSTNAME = "kubernetes.io/hostname"


@dataclass
class Case:
    title: str
    input: list[Object]
    steps: list[Object]
    with_nodes: bool = False


def node(name: str, cpu: int = 8, taint: str = "", **labels: str) -> Object:
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {HOSTNAME: name, **labels}},
        **({"spec": {"taints": [{"key": "dedicated", "effect": taint}]}} if taint else {}),
        "status": {"capacity": {"cpu": cpu, "memory": "16Gi", "pods": 110}},
    }


def workload(kind: str, image: str, pod: Object | None = None, cpu: str = "100m", **spec: Any) -> Object:
    name = image.partition(":")[0]
    labels = {"app": name}
    container = {"name": "app", "image": image, "resources": {"requests": {"cpu": cpu}}}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container], **(pod or {})}}
    selector = {"Job": {}, "ReplicationController": {"selector": labels}}.get(
        kind, {"selector": {"matchLabels": labels}}
    )
    return {
        "apiVersion": {"Job": "batch/v1", "ReplicationController": "v1"}.get(kind, "apps/v1"),
        "kind": kind,
        "metadata": {"name": name},
        "spec": {**spec, **selector, "template": template},
    }


def budget(app: str, name: str = "budget", **spec: Any) -> Object:
    selector = {"matchLabels": {"app": app}}
    return {
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": name},
        "spec": {"selector": selector, **spec},
    }


def rolling(**limits: int | str) -> Object:
    return {"type": "RollingUpdate", "rollingUpdate": limits}


def apart(app: str) -> Object:
    term = {"topologyKey": HOSTNAME, "labelSelector": {"matchLabels": {"app": app}}}
    return {"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}}


def scale(name: str, replicas: int) -> Object:
    return {"scale": {"workload": name, "replicas": replicas}}


def rollout(title: str, kind: str, *more: Object, new_cpu: str = "100m", **spec: Any) -> Case:
    """From web:1 to web:2 on three nodes."""
    steps = [{"apply": workload(kind, "web:2", cpu=new_cpu, **spec)}, *more]
    return Case(title, [*THREE, workload(kind, "web:1", **spec)], steps)


THREE = [node("a"), node("b"), node("c")]
TOO_BIG = "9"
NEVER = {"restartPolicy": "Never"}
BRIEF = {
    "tolerations": [
        {"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 12}
    ]
}
CLAIMS = [
    {
        "metadata": {"name": "data"},
        "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
    }
]
UNCORDON_B = {"uncordon": {"node": "b"}}
CORDONED_B = {**node("b"), "spec": {"unschedulable": True}}
DRAIN_A = {"drain": {"node": "a"}}

DEPLOYMENTS = [
    rollout("A Deployment rolls by a quarter", "Deployment", replicas=10),
    rollout(
        "A Deployment rolls by surge alone", "Deployment", replicas=4, strategy=rolling(maxSurge=1, maxUnavailable=0)
    ),
    rollout(
        "A Deployment rolls without surge", "Deployment", replicas=5, strategy=rolling(maxSurge=0, maxUnavailable=2)
    ),
    rollout(
        "Limits that both round to zero allow one",
        "Deployment",
        replicas=3,
        strategy=rolling(maxSurge=0, maxUnavailable="10%"),
    ),
    rollout("Recreate waits for the old pods to go", "Deployment", replicas=3, strategy={"type": "Recreate"}),
    rollout("Anti-affinity stalls the surge", "Deployment", replicas=3, pod=apart("web")),
    rollout(
        "Anti-affinity rolls with one unavailable",
        "Deployment",
        replicas=3,
        pod=apart("web"),
        strategy=rolling(maxSurge=0, maxUnavailable=1),
    ),
    rollout(
        "A stalled rollout scales in proportion, and a third template ends it",
        "Deployment",
        scale("deployment/web", 15),
        scale("deployment/web", 6),
        {"apply": workload("Deployment", "web:3", replicas=6, strategy=rolling(maxSurge=3, maxUnavailable=2))},
        new_cpu=TOO_BIG,
        replicas=10,
        strategy=rolling(maxSurge=3, maxUnavailable=2),
    ),
    rollout(
        "A stalled rollout is undone",
        "Deployment",
        {"apply": workload("Deployment", "web:1", replicas=4)},
        new_cpu=TOO_BIG,
        replicas=4,
    ),
    Case(
        "A paused Deployment scales, and rolls once resumed",
        [*THREE, workload("Deployment", "web:1", replicas=2)],
        [
            {"apply": workload("Deployment", "web:2", replicas=3, paused=True)},
            {"apply": workload("Deployment", "web:2", replicas=3)},
        ],
    ),
    Case(
        "Scaling down takes Pending pods first",
        [node("a", 3), workload("Deployment", "web:1", cpu="1", replicas=5)],
        [scale("deployment/web", 4), scale("deployment/web", 2)],
    ),
    Case(
        "Scaling down takes from the most crowded node",
        [node("a", 4), node("b", 1), workload("Deployment", "web:1", cpu="1", replicas=5)],
        [scale("deployment/web", 2)],
        with_nodes=True,
    ),
    Case(
        "Scaling down ranks the nodes only once",
        [node("a", 3), node("b", 2), workload("Deployment", "web:1", cpu="1", replicas=5)],
        [scale("deployment/web", 2)],
        with_nodes=True,
    ),
    Case(
        "A ReplicaSet and a ReplicationController keep their count, and do not roll",
        [*THREE, workload("ReplicaSet", "web:1", replicas=2), workload("ReplicationController", "old:1", replicas=2)],
        [
            {"apply": workload("ReplicaSet", "web:2", replicas=3)},
            {"delete": {"pods": {"app": "old"}}},
            scale("rc/old", 1),
        ],
    ),
    Case(
        "A Job runs as many as its parallelism and completions allow",
        [
            *THREE,
            workload("Job", "few:1", NEVER, parallelism=5, completions=3),
            workload("Job", "one:1", NEVER),
            workload("Job", "held:1", NEVER, suspend=True),
            workload("Job", "indexed:1", NEVER, parallelism=2, completions=4, completionMode="Indexed"),
        ],
        [{"apply": workload("Job", "few:1", NEVER, parallelism=1, completions=3)}],
    ),
]

STATEFUL_SETS = [
    rollout("A StatefulSet starts, rolls and shrinks in order", "StatefulSet", scale("sts/web", 1), replicas=3),
    rollout(
        "A parallel StatefulSet starts at once, and rolls in order",
        "StatefulSet",
        replicas=3,
        podManagementPolicy="Parallel",
        ordinals={"start": 5},
    ),
    rollout(
        "Pods below the partition keep the old template",
        "StatefulSet",
        {"delete": {"pod": "web-0"}},
        replicas=3,
        updateStrategy=rolling(partition=2),
    ),
    rollout(
        "OnDelete updates only a deleted pod",
        "StatefulSet",
        {"delete": {"pod": "web-0"}},
        replicas=2,
        updateStrategy={"type": "OnDelete"},
    ),
    rollout(
        "A StatefulSet's Pending pod outlasts the template's mend",
        "StatefulSet",
        {"apply": workload("StatefulSet", "web:3", replicas=2)},
        {"delete": {"pod": "web-1"}},
        new_cpu=TOO_BIG,
        replicas=2,
    ),
    Case(
        "An unbound claim holds a StatefulSet at its first pod",
        [*THREE, workload("StatefulSet", "db:1", replicas=2, volumeClaimTemplates=CLAIMS)],
        [],
    ),
    Case(
        "On a failed node, only a Deployment's pod is replaced",
        [
            node("a"),
            CORDONED_B,
            workload("StatefulSet", "db:1", BRIEF),
            workload("Deployment", "web:1", BRIEF),
            workload("DaemonSet", "agent:1"),
        ],
        [UNCORDON_B, {"fail": {"node": "a"}}, {"wait": "13s"}],
        with_nodes=True,
    ),
]

DAEMON_SETS = [
    Case(
        "A DaemonSet follows labels, taints and new nodes",
        [
            node("a", disk="ssd"),
            node("b"),
            node("c", taint="NoSchedule", disk="ssd"),
            workload("DaemonSet", "agent:1", {"nodeSelector": {"disk": "ssd"}, "hostNetwork": True}),
        ],
        [
            {"label": {"node": "b", "set": {"disk": "ssd"}}},
            {"taint": {"node": "a", "add": "busy:NoSchedule"}},
            {"taint": {"node": "b", "add": "gone:NoExecute"}},
            {"taint": {"node": "c", "remove": "dedicated"}},
            {"label": {"node": "a", "remove": "disk"}},
            {"apply": node("d", disk="ssd")},
        ],
        with_nodes=True,
    ),
    rollout("A DaemonSet rolls one node at a time", "DaemonSet"),
    rollout("A DaemonSet's percentage rounds up", "DaemonSet", updateStrategy=rolling(maxUnavailable="40%")),
    rollout("A DaemonSet rolls by surge", "DaemonSet", updateStrategy=rolling(maxSurge=2, maxUnavailable=0)),
    rollout("A DaemonSet stalls on its first node", "DaemonSet", new_cpu=TOO_BIG),
    rollout(
        "A DaemonSet's surge stalls beside the old pod",
        "DaemonSet",
        new_cpu=TOO_BIG,
        updateStrategy=rolling(maxSurge=1, maxUnavailable=0),
    ),
]


def drain(title: str, *objects: Object, b_cpu: int = 8) -> Case:
    """The pods start on a, and may then move to b."""
    spare = {**node("b", b_cpu), "spec": {"unschedulable": True}}
    return Case(title, [node("a"), spare, *objects], [UNCORDON_B, DRAIN_A], with_nodes=True)


WEB = workload("Deployment", "web:1", cpu="1", replicas=3)
DRAINS = [
    drain(
        "A drain moves pods one by one within a budget, and leaves daemons",
        WEB,
        workload("DaemonSet", "agent:1"),
        budget("web", maxUnavailable=1),
    ),
    drain(
        "A budget that allows nothing blocks a drain",
        WEB,
        workload("StatefulSet", "db:1"),
        budget("web", minAvailable="100%"),
    ),
    drain("A drain stops when the replacements do not fit", WEB, budget("web", minAvailable=2), b_cpu=1),
    drain(
        "Two budgets on one pod block a drain",
        WEB,
        budget("web", maxUnavailable=3),
        budget("web", "other", minAvailable=0),
    ),
]

CASES = [*DEPLOYMENTS, *STATEFUL_SETS, *DAEMON_SETS, *DRAINS]
