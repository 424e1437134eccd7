"""Pods that are leaving hold what the change needs."""

from __future__ import annotations

from control_plane import Object

from . import rollouts
from .draft import Draft, Variant
from .manifests import MAIN, POD, at, put, workload
from .sidecars import OPT_OUT


def leaving(draft: Draft, cpu: int, replicas: int) -> Object:
    draft.count("terminating")
    item = workload("Deployment", "retired", draft.namespace, cpu, replicas)
    at(item, "spec.template.metadata.labels")[OPT_OUT] = "true"
    put(item, f"{POD}.terminationGracePeriodSeconds", draft.dice.pick(600, 3600))
    draft.plan.meanwhile.append({"create": [item]})
    draft.plan.leaving.append("retired")
    return item


def with_leaving_pods(draft: Draft) -> None:
    """Adds them to any story. They fill the nodes."""
    draft.provide_room()
    if draft.free:
        leaving(draft, draft.free[0], len(draft.free))


def room(draft: Draft) -> None:
    rollouts.any_rollout(draft)
    draft.provide_room()
    leaving(draft, *((draft.free[0], len(draft.free)) if draft.free else (0, 1)))


def host_port(draft: Draft) -> None:
    draft.fresh()
    nodes = draft.limit(1, draft.replicas, 1)
    draft.pool("general", [3] * nodes)
    for item in (draft.new, leaving(draft, 10, nodes)):
        put(item, f"{MAIN}.ports", [{"containerPort": 80, "hostPort": 8080}])


VARIANTS: list[Variant] = [room, room, room, host_port]
