"""Scenarios in which many pods compete for devices, and steps free them."""

from __future__ import annotations

import copy

from control_plane import Object

from .claims import Claims
from .devices import TAINTS, Devices, gates_of
from .dice import NODE_LABELS, ZONE, Dice, make
from .nodes import make_nodes
from .pod_spec import PRIORITIES, pod_labels, pod_spec
from .pods import make_policies
from .profiles import make_configuration


def generate_with_devices(seed: int) -> list[Object]:
    dice, gates = Dice(seed), gates_of(seed)
    nodes = make_nodes(dice, dice.randint(101, 130) if dice.chance(0.04) else dice.pick(2, 3, 3, 4, 5, 6, 8, 12))
    for node in nodes:
        for room in node["status"].keys() & {"allocatable", "capacity"}:
            node["status"][room]["pods"] = "110"
    configuration = [make_configuration(dice)] if dice.chance(0.2) else []
    schedulers = [profile["schedulerName"] for one in configuration for profile in one["profiles"]]
    devices = Devices(dice, nodes, gates)
    slices = copy.deepcopy(devices.slices)  # Steps change them.
    claims = Claims(dice, devices)
    wanted = [*devices.classes, *claims.templates, *claims.shared]
    late = dice.some(wanted, 2) if dice.uses("late objects", 0.3) else []
    held = claims.held() if dice.chance(0.6) else []
    rules = [devices.taint_rule(f"rule-{i}") for i in range(2) if gates.get(TAINTS) and dice.chance(0.12)]

    def group(name: str, size: int) -> list[Object]:
        kind = dice.pick("Pod", "Pod", "Pod", "Deployment", "Deployment", "StatefulSet", "Job")
        labels = pod_labels(dice) | {"group": name}
        spec = small_spec(dice)
        if dice.uses("other plugins", 0.12):
            spec = pod_spec(dice, labels, nodes, schedulers or ["default-scheduler"])
        if dice.chance(0.96):
            claims.add_to(spec, is_replaced=kind != "Pod")
        return make_group(dice, kind, name, {"metadata": {"labels": labels}, "spec": spec}, size)

    groups: list[list[Object]] = []
    room = min(3 + devices.count() // 2, 30)
    while room > 0:
        size = dice.pick(1, 1, 2, 3, 5)
        groups.append(group(f"g{len(groups)}", size))
        room -= size
    arrivals = [group(f"later{i}", dice.randint(1, 4)) for i in range(3)]
    holders = [[one] for one in held if "nodeName" in one["spec"] and one["status"]["phase"] == "Running"]
    steps = make_steps(dice, nodes, devices, [*groups, *holders[:1]], [*arrivals, *([one] for one in late)])
    administered = {"labels": {"resource.kubernetes.io/admin-access": "true"}}
    return [
        *configuration,
        make("v1", "Namespace", "default", metadata=administered),
        *make_policies(dice),
        *nodes,
        *slices,
        *rules,
        *(one for one in wanted if one not in late),
        *held,
        *(one for members in groups for one in members),
        {"apiVersion": "schedlab/v1", "kind": "Scenario", "seed": seed, "steps": steps}
        | ({"featureGates": gates} if gates else {}),
    ]


def small_spec(dice: Dice) -> Object:
    """It leaves the verdict to the devices, but for a few pods that need most of a node."""
    cpu = dice.pick("900m", "1500m") if dice.chance(0.6 if dice.crowded else 0.05) else "50m"
    spec: Object = {"containers": [{"name": "c0", "image": "app:1", "resources": {"requests": {"cpu": cpu}}}]}
    if dice.crowded or dice.uses("priorities", 0.3):
        spec["priorityClassName"] = dice.choice(list(PRIORITIES))
    if dice.uses("node selectors", 0.12):
        spec["nodeSelector"] = {"disk": dice.choice(NODE_LABELS["disk"])}
    return spec | dice.maybe(0.8, tolerations=[{"operator": "Exists"}], terminationGracePeriodSeconds=0)


def make_group(dice: Dice, kind: str, name: str, template: Object, size: int) -> list[Object]:
    """A workload, or bare pods."""
    if kind == "Pod":
        return [make("v1", "Pod", f"{name}-{i}", **template) for i in range(size)]
    if kind == "Job":
        template["spec"]["restartPolicy"] = "Never"
        template["metadata"] |= dice.maybe(0.7, annotations={"schedlab/duration": "5m"})
        return [make("batch/v1", kind, name, spec={"parallelism": size, "completions": size + 1, "template": template})]
    spec = {"replicas": size, "selector": {"matchLabels": {"group": name}}, "template": template}
    return [make("apps/v1", kind, name, spec=spec)]


def make_steps(
    dice: Dice, nodes: list[Object], devices: Devices, groups: list[list[Object]], later: list[list[Object]]
) -> list[Object]:
    """Each group and each node is the subject of one step at most, so none is asked for after it has gone."""
    groups = dice.sample(groups, len(groups))
    names = [node["metadata"]["name"] for node in dice.sample(nodes, len(nodes))]
    rules: list[str] = []

    def free(group: list[Object]) -> Object:
        first = group[0]
        name = first["metadata"]["name"]
        if first["kind"] == "Pod":
            return {"delete": dice.pick({"pod": name}, {"pods": {"group": first["metadata"]["labels"]["group"]}})}
        workload = {"workload": f"{first['kind'].lower()}/{name}"}
        options: list[Object] = [{"delete": workload}, {"scale": workload | {"replicas": dice.randint(0, 2)}}]
        return dice.choice(options + [{"restart": workload}] * (first["kind"] != "Job"))

    def of_node(name: str) -> Object:
        key = dice.choice([key for key in NODE_LABELS if key != ZONE or len(nodes) < 100])
        label = {"label": {"node": name, "set": {key: dice.choice(NODE_LABELS[key])}}}
        return dice.pick(label, {"drain": {"node": name}}, {"delete": {"node": name}})

    steps: list[Object] = []
    for _ in range(dice.randint(3, 9)):
        if devices.gates.get(TAINTS) and dice.chance(0.3):
            if rules and dice.chance(0.5):
                steps.append({"delete": {"object": f"devicetaintrule/{rules.pop()}"}})
            else:
                rules.append(f"step-{len(steps)}")
                steps.append({"apply": devices.taint_rule(rules[-1])})
        elif groups and dice.chance(0.45):
            steps.append(free(groups.pop()))
        elif later and dice.chance(0.5):
            steps.append({"apply": later.pop()})
        elif len(names) > 1 and dice.chance(0.3):
            steps.append(of_node(names.pop()))
        else:
            steps.append({"apply": devices.republished()} if dice.chance(0.6) else {"wait": dice.pick("6m", "2h")})
    return steps
