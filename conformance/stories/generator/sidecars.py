"""A webhook adds a container to the pods of the namespace."""

from __future__ import annotations

from . import rollouts
from .draft import Draft, Variant
from .manifests import at, container, make, node, put, rolling, taint

MESH = "mesh.example.com/enabled"
OPT_OUT = "mesh.example.com/skip"


def with_sidecar(draft: Draft) -> None:
    """Adds one to any story. It comes first, since the size of every pod depends on it."""
    draft.count("sidecar")
    draft.injected = draft.dice.pick(50, 100, 150)
    proxy = container("proxy", draft.injected)
    put(proxy, "resources.limits", dict(proxy["resources"]["requests"]))
    native = draft.dice.chance(0.4)
    draft.plan.sidecar = {
        "field": "initContainers" if native else "containers",
        "container": proxy | ({"restartPolicy": "Always"} if native else {}),
        "selectors": {
            "namespaceSelector": {"matchLabels": {MESH: "true"}},
            "objectSelector": {"matchExpressions": [{"key": OPT_OUT, "operator": "DoesNotExist"}]},
        },
    }
    at(draft.home, "metadata.labels")[MESH] = "true"


def opted_out(draft: Draft) -> None:
    draft.existing(strategy=rolling(1, 0))
    at(draft.new, "spec.template.metadata.labels")[OPT_OUT] = "true"
    draft.needs(draft.now, [*draft.now, draft.cpu])


def opted_in(draft: Draft) -> None:
    rollouts.in_place(draft)
    at(draft.old, "spec.template.metadata.labels")[OPT_OUT] = "true"
    draft.plan.cluster.append(draft.neighbour("Deployment", "portal"))
    draft.needs([draft.cpu] * draft.replicas, draft.peak)


def new_and_opted_out(draft: Draft) -> None:
    draft.fresh()
    at(draft.new, "spec.template.metadata.labels")[OPT_OUT] = "true"
    draft.needs([], [draft.cpu] * draft.replicas)


def tolerated(draft: Draft) -> None:
    """The webhook also adds the toleration that the nodes need."""
    assert draft.plan.sidecar
    draft.plan.sidecar["tolerations"] = [taint("mesh")]
    draft.dice.pick(rollouts.scale_up, rollouts.surge, rollouts.new_workload)(draft)
    draft.pool("general", draft.split(draft.limit(len(draft.now), len(draft.peak), 1)), taints=[taint("mesh")])


def other_namespace(draft: Draft) -> None:
    """The nodes have room for the new pods without a sidecar, which they get if their namespace has the label."""
    draft.fresh()
    other = make("Namespace", f"{draft.namespace}-new")
    put(other, "metadata.labels", {MESH: str(draft.short()).lower()})
    put(draft.new, "metadata.namespace", other["metadata"]["name"])
    draft.plan.cluster.append(other)
    draft.plan.method = draft.dice.pick("client-side", "server-side")
    draft.injected = 0
    draft.needs([], draft.pods(draft.replicas))
    draft.plan.cluster.append(node("general-1", sum(draft.peak), "a", {}, [], {}))
    draft.free = []


VARIANTS: list[Variant] = [
    rollouts.scale_up,
    opted_out,
    rollouts.new_workload,
    tolerated,
    rollouts.grown,
    other_namespace,
    opted_in,
    rollouts.surge,
    rollouts.stateful_grown,
    new_and_opted_out,
    rollouts.daemon_grown,
    rollouts.init_container,
]
