"""Changes whose effect depends on how they are merged into the stored object."""

from __future__ import annotations

import json

from .draft import Draft, Variant
from .manifests import MAIN, POD, RECREATE, at, bump_image, container, make, put, rolling, taint
from .rollouts import in_place, larger


def moved(draft: Draft, field: str, old: object, new: object, *, old_taint: bool, new_taint: bool = False) -> None:
    """The pods run in the pool `first`, which has room for a rollout, and the change sends them to `second`."""
    draft.existing(strategy=rolling(1, 0))
    put(draft.old, f"{POD}.{field}", old)
    put(draft.new, f"{POD}.{field}", new)
    draft.needs(draft.now, draft.pods(draft.replicas + 1))
    draft.pool("first", [draft.replicas + 1], taints=[taint("team", "first")] * old_taint)
    slots = draft.split(draft.limit(0, draft.replicas, 1, draft.replicas))
    draft.pool("second", slots, late=True, zone="b", taints=[taint("team", "second")] * new_taint)


def toleration_removed(draft: Draft) -> None:
    moved(draft, "tolerations", [taint("team", "first")], None, old_taint=True)


def toleration_altered(draft: Draft) -> None:
    moved(draft, "tolerations", [taint("team", "first")], [taint("team", "second")], old_taint=True, new_taint=True)


def selector_swapped(draft: Draft) -> None:
    moved(draft, "nodeSelector", {"pool": "first"}, {"topology.kubernetes.io/zone": "b"}, old_taint=False)


def selector_removed(draft: Draft) -> None:
    draft.existing(strategy=rolling(1, 0))
    put(draft.old, f"{POD}.nodeSelector", {"pool": "first"})
    draft.needs(draft.now, draft.pods(draft.replicas + 1))
    draft.pool("first", draft.split(draft.replicas))
    draft.pool("second", [draft.limit(0, 1, 1)])


def request_removed(draft: Draft) -> None:
    """The limit then stands in for it."""
    in_place(draft)
    for item in (draft.old, draft.new):
        put(item, f"{MAIN}.resources.limits.cpu", f"{2 * draft.cpu}m")
    put(draft.new, f"{MAIN}.resources.requests.cpu", None)
    draft.needs(draft.now, draft.pods(draft.replicas, 2 * draft.cpu))


def limit_removed(draft: Draft) -> None:
    """It stood in for the request, and a LimitRange now does."""
    in_place(draft)
    put(draft.old, f"{MAIN}.resources", {"limits": {"cpu": f"{draft.cpu}m"}})
    put(draft.new, f"{MAIN}.resources", None)
    defaults = {"type": "Container", "defaultRequest": {"cpu": f"{draft.cpu + 100}m"}}
    draft.plan.cluster.append(make("LimitRange", "defaults", draft.namespace, spec={"limits": [defaults]}))
    draft.needs(draft.now, draft.pods(draft.replicas, draft.cpu + 100))


def container_renamed(draft: Draft) -> None:
    draft.existing(strategy=rolling(1, 0))
    put(draft.new, f"{MAIN}.name", "server")
    draft.needs(draft.now, draft.pods(draft.replicas + 1))


def container_removed(draft: Draft) -> None:
    draft.existing(strategy=rolling(1, 0))
    at(draft.old, POD)["containers"].append(container("logger", 150))
    now = draft.pods(draft.replicas, draft.cpu + 150)
    draft.needs(now, now + draft.pods(1))


def replicas_removed(draft: Draft) -> None:
    draft.existing()
    put(draft.new, "spec.replicas", None)


def scaled_by_hand(draft: Draft) -> None:
    """The manifest never names the replicas, so the rollout is of those that someone has set."""
    draft.existing(shape=lambda item: put(item, "spec.replicas", None), strategy=rolling(0, 1))
    draft.kubectl("scale", f"--replicas={draft.replicas}")
    draft.needs(draft.now, draft.pods(draft.replicas, larger(draft)))


def replicas_contested(draft: Draft) -> None:
    """Server-side, that is a conflict unless the manifest agrees."""
    draft.existing()
    draft.kubectl("scale", f"--replicas={draft.replicas + 1}")
    replicas = draft.new["spec"]["replicas"] = draft.replicas + draft.dice.pick(0, 1, 2, 2)
    draft.needs(draft.pods(draft.replicas + 1), draft.pods(replicas))


def image_contested(draft: Draft) -> None:
    in_place(draft)
    draft.kubectl("set image", f"{draft.app}=example.com/{draft.app}:hotfix")
    if draft.dice.chance(0.5):
        put(draft.new, f"{MAIN}.image", f"example.com/{draft.app}:hotfix")
    draft.needs(draft.now, draft.pods(draft.replicas, larger(draft)))


def patched(draft: Draft) -> None:
    """Another manager's container stays."""
    in_place(draft)
    patch = {"spec": {"template": {"spec": {"containers": [container("agent", 100)]}}}}
    draft.kubectl("patch", f"--patch={json.dumps(patch)}")
    draft.needs(draft.pods(draft.replicas, draft.cpu + 100), draft.pods(draft.replicas, larger(draft) + 100))


def strategy_switched(draft: Draft) -> None:
    """The stored object has a default `rollingUpdate`, which not every method clears."""
    draft.existing()
    put(draft.new, "spec.strategy", RECREATE)
    bump_image(draft.new)


def defaults_spelled_out(draft: Draft) -> None:
    """The template means the same, so nothing rolls on the full nodes, unless its image changes too."""
    probe = {"tcpSocket": {"port": 80}}
    draft.existing(shape=lambda item: put(item, f"{MAIN}.readinessProbe", dict(probe)), strategy=rolling(1, 0))
    put(draft.new, f"{MAIN}.readinessProbe", probe | {"periodSeconds": 10, "initialDelaySeconds": 0})
    put(draft.new, f"{MAIN}.imagePullPolicy", "IfNotPresent")
    put(draft.new, f"{MAIN}.resources.requests.cpu", draft.cpu / 1000)
    put(draft.new, f"{POD}.dnsPolicy", "ClusterFirst")
    if draft.short():
        bump_image(draft.new)


VARIANTS: list[Variant] = [
    toleration_removed,
    request_removed,
    replicas_contested,
    selector_swapped,
    container_removed,
    defaults_spelled_out,
    patched,
    limit_removed,
    replicas_removed,
    toleration_altered,
    scaled_by_hand,
    container_renamed,
    image_contested,
    selector_removed,
    strategy_switched,
]
