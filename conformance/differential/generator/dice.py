"""The random source, and the few names that all parts of a scenario draw from, so that they meet."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from control_plane import Object

T = TypeVar("T")

HOSTNAME = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
REGION = "topology.kubernetes.io/region"
GPU = "example.com/gpu"
HUGE_PAGES = "hugepages-2Mi"
ZONES = ["a", "b", "c", "d"]
NODE_LABELS = {ZONE: ZONES, "disk": ["ssd", "hdd"], "rack": ["r1", "r2", "r3"], "gen": ["1", "2", "3", "10"]}
POD_LABELS = {"app": ["web", "db", "cache", "batch"], "tier": ["front", "back"], "rev": ["v1", "v2"]}
NAMESPACES = ["default", "shop", "ops"]
TAINT_KEYS = ["dedicated", "spot", "old"]
TAINT_VALUES = ["", "x", "z"]
EFFECTS = ["NoSchedule", "PreferNoSchedule", "PreferNoSchedule", "NoExecute"]
IMAGES = ["app:1", "app:2", "db", "registry.test:5000/big", "proxy:latest"]


class Dice(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._emphasis: dict[str, float] = {}
        self.crowded = self.chance(0.3)  # Lesser pods fill the nodes, so that those that wait must preempt.

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def uses(self, feature: str, probability: float) -> bool:
        """A scenario has none of some features and much of others, which reaches more than an even mix does."""
        if feature not in self._emphasis:
            self._emphasis[feature] = self.choice([0, 0, 1, 1, 1, 3])
        return self.chance(probability * self._emphasis[feature])

    def pick(self, *options: T) -> T:
        return self.choice(options)

    def some(self, options: Sequence[T], most: int) -> list[T]:
        return self.sample(options, self.randint(1, min(most, len(options))))

    def repeat(self, make: Callable[[], T], most: int) -> list[T]:
        return [make() for _ in range(self.randint(1, most))]

    def maybe(self, probability: float, **fields: Any) -> Object:
        """Each field with that probability."""
        return {key: value for key, value in fields.items() if self.chance(probability)}

    def namespace(self) -> str:
        return self.choice(NAMESPACES) if self.uses("namespaces", 0.25) else "default"

    def requirement(self, labels: dict[str, list[str]], *operators: str) -> Object:
        key = self.choice(list(labels))
        operator = self.pick("In", "In", "In", "NotIn", "NotIn", "Exists", "DoesNotExist", *operators)
        if operator in ("Gt", "Lt"):
            return {"key": self.pick("gen", "gen", key), "operator": operator, "values": [self.pick("1", "2", "5")]}
        values = {"values": self.some(labels[key], 3)} if operator.endswith("In") else {}
        return {"key": key, "operator": operator, **values}

    def pod_selector(self, own: dict[str, str]) -> Object:
        """Most often it matches the labels `own`."""
        if self.chance(0.2):
            return {"matchExpressions": self.repeat(lambda: self.requirement(POD_LABELS), 2)}
        if self.chance(0.05):
            return {}
        app = own["app"] if "app" in own and self.chance(0.6) else self.choice(POD_LABELS["app"])
        return {"matchLabels": {"app": app}}

    def node_term(self) -> Object:
        return {"matchExpressions": self.repeat(lambda: self.requirement(NODE_LABELS, "Gt", "Lt"), self.pick(1, 1, 2))}

    def topology_key(self) -> str:
        return self.pick(HOSTNAME, HOSTNAME, ZONE, ZONE, "rack", REGION)


def make(api_version: str, kind: str, name: str, namespace: str = "default", /, **fields: Any) -> Object:
    metadata = {"name": name, **({"namespace": namespace} if namespace != "default" else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata | fields.pop("metadata", {}), **fields}
