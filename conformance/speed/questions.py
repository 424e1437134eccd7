"""A cluster of many unlike workloads, and the questions that are timed on it."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from dump import stored
from objects import (
    Object,
    controller,
    disruption_budget,
    node,
    node_name,
    pending_pod,
    priority_class,
    running_pod,
    template,
    usual_rules,
)
from workloads import compact_list

REPLICAS = 10
PRIORITIES = {"low": 0, "usual": 10, "urgent": 1000}


@dataclass(frozen=True)
class Question:
    line: str  # A word with a dot is a file of write_inputs.
    allowance: float  # Its processor time, over that of BASE.

    def arguments(self, folder: Path) -> list[str | Path]:
        return [folder / word if "." in word else word for word in self.line.split()]


BASE = Question("run dump.json", 1)
QUESTIONS = {
    "run from empty": Question("run cluster.json apps.json -o json", 2),
    "explain": Question("explain new-0000000 dump.json big.json", 2),
    "check one change": Question("check --baseline dump.json change-one.json", 1.5),
    "check a change to all": Question("check --baseline dump.json change-all.json", 8),
    "diff": Question("diff cluster.json apps.json --after packing.json", 5),
    "capacity of one": Question("capacity dump.json -w app-11", 5),
    "capacity of all": Question("capacity dump.json", 20),
    "resilience by zone": Question("resilience dump.json --by zone", 8),
    "resilience by node": Question("resilience dump.json", 8),
    "drain each node": Question("run dump.json drain.json", 8),
    "restart all": Question("run dump.json restart.json", 8),
    "add nodes": Question("run dump.json add-nodes.json", 2),
}


def deployments(count: int) -> Iterator[Object]:
    random, classes = Random(1), list(PRIORITIES)
    for i in range(count):
        rules = usual_rules(f"app-{i}", i) | {"priorityClassName": classes[i % 3]}
        pod = template(f"app-{i}", random.choice([100, 200, 250, 500, 600]), random.choice([256, 512, 2048]), rules)
        yield controller("Deployment", REPLICAS, pod)


def at_rest(index: int, deployment: Object, nodes: int) -> Iterator[Object]:
    """The Deployment as a dump has it, with its pods dealt round the nodes."""
    pod = copy.deepcopy(deployment["spec"]["template"])
    pod["metadata"]["labels"]["pod-template-hash"] = "first"
    replica_set = controller("ReplicaSet", REPLICAS, pod)
    replica_set["metadata"]["name"] += "-first"
    yield (top := stored(deployment, namespace="default"))
    yield (owner := stored(replica_set, top))
    for number in range(index * REPLICAS, (index + 1) * REPLICAS):
        running = running_pod(number, pod, number % (nodes - nodes % 3))
        running["spec"]["priority"] = PRIORITIES[pod["spec"]["priorityClassName"]]
        running["spec"]["tolerations"] = [
            {"key": f"node.kubernetes.io/{key}", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
            for key in ("not-ready", "unreachable")
        ]
        running["status"]["conditions"] = [{"type": "Ready", "status": "True"}]
        yield stored(running, owner)


def scenario(steps: list[Object]) -> list[Object]:
    return [{"apiVersion": "schedlab/v1", "kind": "Scenario", "steps": steps[:10_000]}]


def write_inputs(folder: Path, nodes: int) -> None:
    cluster = [*(node(i, 16) for i in range(nodes)), *(priority_class(*one) for one in PRIORITIES.items())]
    apps = list(deployments(3 * nodes))
    budgets = [disruption_budget(app["metadata"]["name"]) for app in apps[::2]]
    changed = copy.deepcopy(apps)
    for app in changed:
        app["spec"]["template"]["spec"]["containers"][0]["image"] = "app:2"
    packing = {"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": "MostAllocated"}}}
    configuration = {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}
    running = (item for i, app in enumerate(apps) for item in at_rest(i, app, nodes))
    files: dict[str, list[Object]] = {
        "cluster": cluster,
        "apps": apps + budgets,
        "dump": [*map(stored, cluster + budgets), *running],
        "big": [pending_pod(0, template("big", 17_000))],
        "change-one": changed[:1],
        "change-all": changed,
        "packing": [configuration | {"profiles": [{"pluginConfig": [packing]}]}],
        "drain": scenario([{verb: {"node": node_name(i)}} for i in range(nodes) for verb in ("drain", "uncordon")]),
        "restart": scenario([{"restart": {"workload": f"deployment/{app['metadata']['name']}"}} for app in apps]),
        "add-nodes": scenario([{"addNodes": {"like": node_name(0), "count": 1}}] * nodes),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, objects in files.items():
        (folder / f"{name}.json").write_text("".join(compact_list(objects)))
