from __future__ import annotations

from control_plane import Object

from .dice import (
    EFFECTS,
    GPU,
    HUGE_PAGES,
    IMAGES,
    NAMESPACES,
    NODE_LABELS,
    POD_LABELS,
    TAINT_KEYS,
    TAINT_VALUES,
    Dice,
)

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
PRIORITIES = {"scavenger": -5, "low": 10, "high": 1000, "polite": 2000, "top": 10**9}


def pod_labels(dice: Dice) -> dict[str, str]:
    return {
        key: dice.choice(values) for key, values in POD_LABELS.items() if dice.chance(0.95 if key == "app" else 0.5)
    }


def pod_spec(dice: Dice, labels: dict[str, str], nodes: list[Object], schedulers: list[str]) -> Object:
    spec: Object = {"containers": [container(dice, f"c{i}") for i in range(dice.pick(1, 1, 1, 2))]}
    if dice.uses("init containers", 0.15):
        spec["initContainers"] = [
            container(dice, f"i{i}") | dice.maybe(0.5, restartPolicy="Always") for i in range(dice.randint(1, 3))
        ]
    if dice.uses("pod resources", 0.05):
        for one in spec["containers"] + spec.get("initContainers", []):
            one["resources"] = dice.maybe(0.5, requests={"cpu": "50m"})
        spec["resources"] = {dice.pick("requests", "limits"): dice.maybe(0.8, cpu="700m", memory="1Gi")}
    if dice.uses("ports", 0.12):
        port = dice.pick(80, 443, 53)
        spec |= dice.maybe(0.2, hostNetwork=True)
        holder = dice.choice(spec["containers"] + spec.get("initContainers", []))
        holder["ports"] = [
            {"containerPort": port}
            | dice.maybe(0.8, hostPort=port)
            | dice.maybe(0.3, protocol="UDP", hostIP=dice.pick("0.0.0.0", "10.0.0.1", "10.0.0.2"))
        ]
    if dice.uses("priorities", 0.6):
        spec["priorityClassName"] = dice.pick(*PRIORITIES, "system-node-critical" if dice.chance(0.2) else "low")
    if dice.uses("runtime classes", 0.05):
        spec["runtimeClassName"] = "sandbox"
    if dice.uses("node selectors", 0.1):
        key = dice.choice(list(NODE_LABELS))
        spec["nodeSelector"] = {key: dice.choice(NODE_LABELS[key][:2])}
    if dice.chance(0.4):
        spec["tolerations"] = dice.repeat(lambda: toleration(dice), 3)
    if dice.uses("spread", 0.25):
        rules = {(dice.topology_key(), dice.pick("DoNotSchedule", "ScheduleAnyway")): 0 for _ in range(dice.pick(1, 3))}
        spec["topologySpreadConstraints"] = [spread(dice, labels, key, when) for key, when in rules]
    affinity = {
        "nodeAffinity": node_affinity(dice, nodes),
        "podAffinity": pod_affinity(dice, labels, "affinity"),
        "podAntiAffinity": pod_affinity(dice, labels, "anti-affinity"),
    }
    if any(affinity.values()):
        spec["affinity"] = {key: value for key, value in affinity.items() if value}
    if (scheduler := dice.choice(schedulers)) != "default-scheduler":
        spec["schedulerName"] = scheduler
    return spec | dice.maybe(0.2, terminationGracePeriodSeconds=dice.pick(0, 5, 120))


def container(dice: Dice, name: str) -> Object:
    amounts = dice.maybe(
        0.8,
        cpu=dice.pick("0", "10m", "100m", "250m", "333m", "500m", "1", "1500m" if dice.chance(0.8) else "3"),
        memory=dice.pick("0", "64Mi", "200M", "512Mi", "1Gi", "1500Mi", "3Gi"),
    )
    if dice.uses("ephemeral storage", 0.1):
        amounts["ephemeral-storage"] = dice.pick("1Gi", "9Gi")
    resources = {dice.pick("requests", "requests", "requests", "limits"): amounts} if amounts else {}
    if dice.uses("gpus", 0.08):
        resources["limits"] = resources.get("limits", {}) | {GPU: dice.pick("0", "1", "1", "2")}
    if amounts and dice.uses("huge pages", 0.05):
        resources["limits"] = resources.get("limits", {}) | {HUGE_PAGES: "128Mi"}
    return {"name": name, "image": dice.choice(IMAGES), **({"resources": resources} if resources else {})}


def toleration(dice: Dice) -> Object:
    if dice.chance(0.1):
        return {"operator": "Exists", **dice.maybe(0.5, key="node.kubernetes.io/unschedulable")}
    match = dice.pick({"operator": "Exists"}, {"value": dice.choice(TAINT_VALUES)})
    return {"key": dice.choice(TAINT_KEYS), **match, **dice.maybe(0.5, effect=dice.choice(EFFECTS))}


def spread(dice: Dice, labels: dict[str, str], key: str, when: str) -> Object:
    rule: Object = {"maxSkew": dice.pick(1, 1, 2, 4), "topologyKey": key, "whenUnsatisfiable": when}
    if dice.chance(0.95):
        rule["labelSelector"] = dice.pod_selector(labels)
        if "matchExpressions" not in rule["labelSelector"]:
            rule |= dice.maybe(0.25, matchLabelKeys=["rev"])
    if when == "DoNotSchedule":
        rule |= dice.maybe(0.15, minDomains=dice.randint(2, 5))
    return rule | dice.maybe(0.3, nodeAffinityPolicy="Ignore", nodeTaintsPolicy="Honor")


def node_affinity(dice: Dice, nodes: list[Object]) -> Object:
    def term() -> Object:
        if not dice.uses("node names", 0.2):
            return dice.node_term() if dice.chance(0.97) else {}
        names = [
            dice.choice(nodes)["metadata"]["name"] if dice.chance(0.9) else "gone" for _ in range(dice.pick(1, 1, 2))
        ]
        fields = [{"key": "metadata.name", "operator": dice.pick("In", "In", "NotIn"), "values": [n]} for n in names]
        return {"matchFields": fields, **(dice.node_term() if dice.chance(0.2) else {})}

    affinity: Object = {}
    if dice.uses("node affinity", 0.15):
        affinity[REQUIRED] = {"nodeSelectorTerms": dice.repeat(term, 3)}
    if dice.uses("node affinity", 0.2):
        affinity[PREFERRED] = dice.repeat(lambda: {"weight": dice.randint(1, 100), "preference": term()}, 3)
    return affinity


def pod_affinity(dice: Dice, labels: dict[str, str], feature: str) -> Object:
    def term() -> Object:
        one: Object = {"topologyKey": dice.topology_key()}
        if dice.chance(0.97):
            one["labelSelector"] = dice.pod_selector(labels)
            if "matchExpressions" not in one["labelSelector"]:
                one |= dice.maybe(0.12, matchLabelKeys=["rev"], mismatchLabelKeys=["tier"])
        if dice.uses("namespaces", 0.3):
            teams = dice.pick({}, {"matchLabels": {"team": "blue"}})
            one |= dice.maybe(0.6, namespaces=dice.some(NAMESPACES, 2), namespaceSelector=teams)
        return one

    affinity: Object = {}
    if dice.uses(feature, 0.08):
        affinity[REQUIRED] = dice.repeat(term, dice.pick(1, 1, 2))
    if dice.uses(feature, 0.15):
        affinity[PREFERRED] = dice.repeat(lambda: {"weight": dice.randint(1, 100), "podAffinityTerm": term()}, 2)
    return affinity
