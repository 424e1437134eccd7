"""A story in the making. Its subject is one workload, `old` before the change and `new` in it.

No outcome may hang on a tie-break. So pods that compete for several nodes are of one size, pods of different sizes
share one node, and a pod that must start on a certain node does so before the others join.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence

from control_plane import Object
from differential.generator.dice import ZONE, Dice

from ..plan import Plan
from .manifests import POD, make, node, put, taint, workload

APPS = ("web", "api", "cart", "search", "ledger", "mailer")
TEAMS = ("shop", "billing", "media", "data")


class Draft:
    def __init__(self, seed: int, family: str, methods: Sequence[str]) -> None:
        dice = self.dice = Dice(seed)
        # The API server caches by namespace, so each story has its own.
        self.namespace = f"{dice.choice(TEAMS)}-{seed}"
        self.plan = Plan(f"{family}-{seed}", [family], "", dice.choice(methods), self.namespace)
        self.home = make("Namespace", self.namespace)
        self.plan.cluster.append(self.home)
        self.app = dice.choice(APPS)
        self.cpu = dice.pick(200, 250, 400, 500, 750)
        self.replicas = dice.randint(2, 4)
        self.old: Object = {}
        self.new: Object = {}
        self.injected = 0  # The CPU that a webhook adds to each pod.
        self.now: list[int] = []  # The CPU of each of the subject's pods before the change.
        self.peak: list[int] = []  # The same, when the change needs most.
        self.others: list[int] = []  # The same for the namespace's other pods, which have a node of their own.
        self.free: list[int] | None = None  # Once there are nodes, pods of these sizes would fill them.
        self.drivers: list[str] = []  # The CSI drivers on every node.
        self.last: list[Object] = []  # Actions that come after all others of `meanwhile`.
        self._odds = 0.5

    def short(self) -> bool:
        """Whether to fall short of the next limit. The first is the story's point, and later ones mostly hold."""
        odds, self._odds = self._odds, 0.1
        return self.dice.chance(odds)

    def limit(self, now: int, peak: int, *margins: int) -> int:
        """Just enough for `peak`, or short of it by one of the margins, but never less than `now`."""
        if peak > now and self.short():
            return max(now, peak - self.dice.choice(margins))
        return max(now, peak)

    def count(self, family: str) -> None:
        if family not in self.plan.families:
            self.plan.families.append(family)

    def existing(
        self, kind: str = "Deployment", shape: Callable[[Object], object] | None = None, **spec: object
    ) -> None:
        """The subject runs. `shape` and `spec` apply to both of its forms."""
        self.old = workload(kind, self.app, self.namespace, self.cpu, self.replicas)
        self.old["spec"] |= spec
        if shape:
            shape(self.old)
        self.new = copy.deepcopy(self.old)
        self.both(self.old, self.new)
        self.needs(self.pods(self.replicas), self.pods(self.replicas))

    def fresh(self, kind: str = "Deployment", **spec: object) -> None:
        """The change brings the subject."""
        self.new = workload(kind, self.app, self.namespace, self.cpu, self.replicas)
        self.new["spec"] |= spec
        self.plan.change.append(self.new)
        self.needs([], self.pods(self.replicas))
        if self.plan.sidecar:  # Or else the dump would not show what the webhook does.
            self.plan.cluster.append(self.neighbour("Deployment", "portal"))

    def both(self, old: Object, new: Object | None = None) -> None:
        """An object that is applied with the subject."""
        self.plan.before.append(old)
        self.plan.change.append(new or copy.deepcopy(old))

    def neighbour(self, kind: str, name: str) -> Object:
        """A workload of one pod in the namespace, on a node that holds nothing else."""
        self.plan.cluster.append(node(name, 2000, "a", {"for": name}, [taint("for", name)], {"pods": "1"}))
        item = workload(kind, name, self.namespace, 100, 1)
        put(item, f"{POD}.nodeSelector", {"for": name})
        put(item, f"{POD}.tolerations", [taint("for", name)])
        self.others += self.pods(1, 100)
        return item

    def pods(self, count: int, cpu: int | None = None) -> list[int]:
        return [(self.cpu if cpu is None else cpu) + self.injected] * count

    def needs(self, now: list[int], peak: list[int]) -> None:
        self.now, self.peak = now, peak

    def kubectl(self, verb: str, *arguments: str) -> None:
        """Someone changes the running subject."""
        self.plan.meanwhile.append({"kubectl": [*verb.split(), self.old["kind"].lower(), self.app, *arguments]})

    def pool(
        self,
        name: str,
        slots: Sequence[int],
        *,
        late: bool = False,
        zone: str = "a",
        taints: Sequence[Object] = (),
        resources: Object | None = None,
    ) -> None:
        """A node for each of `slots`, with room for that many of the subject's pods. `late` ones join empty."""
        (size,) = self.pods(1)
        nodes = [
            node(f"{name}-{number}", cpu, zone, {"pool": name}, list(taints), resources or {})
            for number, count in enumerate(slots, 1)
            for cpu in [count * size + self.dice.pick(1, size // 2, size - 1)]
        ]
        if late:
            self.plan.meanwhile.append({"create": nodes})
        else:
            self.plan.cluster += nodes
        self.free = []

    def split(self, slots: int) -> list[int]:
        cuts = sorted(self.dice.randint(0, slots) for _ in range(self.dice.randint(0, 2)))
        return [high - low for low, high in zip([0, *cuts], [*cuts, slots], strict=True)]

    def provide_room(self) -> None:
        """Nodes that are near the limit, unless there are some."""
        if self.free is not None:
            return
        if set(self.now + self.peak) <= set(self.pods(1)):
            slots = self.limit(len(self.now), len(self.peak), 1, 1, 2) if self.now or self.peak else 1
            self.pool("general", self.split(slots))
            self.free = self.pods(slots - len(self.now))
        else:
            cpu = self.limit(sum(self.now), sum(self.peak), 1, 50, self.cpu)
            self.plan.cluster.append(node("general-1", cpu, "a", {}, [], {}))
            self.free = [cpu - sum(self.now)] if cpu > sum(self.now) else []

    def finish(self) -> Plan:
        self.provide_room()
        self.plan.meanwhile += self.last
        version = "v1.34.3-eks-5a1b2c3" if self.plan.eks else "v1.34.3"
        drivers = [{"name": name, "topologyKeys": [ZONE]} for name in self.drivers]
        for items in (self.plan.cluster, *(action["create"] for action in self.plan.meanwhile if "create" in action)):
            for one in [item for item in items if item["kind"] == "Node"]:
                name = one["metadata"]["name"]
                put(one, "status.nodeInfo.kubeletVersion", version)
                if drivers:
                    items.append(make("CSINode", name, spec={"drivers": [d | {"nodeID": name} for d in drivers]}))
        return self.plan


Variant = Callable[[Draft], None]
