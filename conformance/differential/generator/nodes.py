from __future__ import annotations

from control_plane import Object

from .dice import (
    EFFECTS,
    GPU,
    HOSTNAME,
    HUGE_PAGES,
    IMAGES,
    NODE_LABELS,
    REGION,
    TAINT_KEYS,
    TAINT_VALUES,
    ZONE,
    ZONES,
    Dice,
    make,
)


def make_nodes(dice: Dice, count: int) -> list[Object]:
    """They arrive in another order than that of their names."""
    zones = ZONES[: dice.randint(1, 4)]
    shapes = dice.repeat(lambda: allocatable(dice, small=count >= 100 or dice.crowded), 4)
    return [make_node(dice, f"n{i}", zones, dice.choice(shapes)) for i in dice.sample(range(count), count)]


def allocatable(dice: Dice, small: bool) -> Object:
    room = {
        "cpu": dice.pick("1", "1930m", "4") if small else dice.pick("2", "3920m", "4", "8", "15890m"),
        "memory": dice.pick("4Gi", "7901136Ki", "16Gi", "32G", "64Gi"),
        "pods": dice.pick("110", "110", "29", "8", "4"),
    }
    if dice.chance(0.7):
        room["ephemeral-storage"] = dice.pick("20Gi", "95551679124")
    if dice.uses("gpus", 0.6):
        room[GPU] = dice.pick("0", "2", "4", "8")
    if dice.uses("huge pages", 0.6):
        room[HUGE_PAGES] = dice.pick("256Mi", "1Gi")
    return room


def make_node(dice: Dice, name: str, zones: list[str], room: Object) -> Object:
    labels = {key: dice.choice(zones if key == ZONE else values) for key, values in NODE_LABELS.items()}
    labels |= {HOSTNAME: name, REGION: "west" if labels[ZONE] == "d" else "east"}
    if dice.uses("beta labels", 0.1):
        labels["failure-domain.beta.kubernetes.io/zone"] = dice.pick(labels[ZONE], labels[ZONE], "a")
    if dice.uses("odd labels", 0.05):
        labels |= dice.pick({"rack": ""}, {HOSTNAME: "twin"})
    labels = {key: value for key, value in labels.items() if not dice.uses("missing labels", 0.06)}

    spec: Object = {}
    if dice.uses("taints", 0.2):
        spec["taints"] = [
            {"key": key, "value": dice.choice(TAINT_VALUES), "effect": dice.choice(EFFECTS)}
            for key in dice.some(TAINT_KEYS, 3)
        ]
    if dice.uses("cordons", 0.06):
        spec["unschedulable"] = True
    status: Object = {dice.pick("allocatable", "allocatable", "capacity"): room}
    if dice.uses("images", 0.5):
        status["images"] = [
            {"names": [dice.pick(image, "db:latest" if image == "db" else image)], "sizeBytes": size * 10**6}
            for image, size in zip(dice.some(IMAGES, 3), dice.sample([20, 90, 400, 950, 2600], 3), strict=False)
        ]
    return make("v1", "Node", name, metadata={"labels": labels}, **({"spec": spec} if spec else {}), status=status)
