"""Pods ask for GPUs on tainted nodes. EKS tolerates the taint for them."""

from __future__ import annotations

from control_plane import Object

from .draft import Draft, Variant
from .manifests import GPU, MAIN, POD, put, rolling, taint

TOLERATION = {"key": GPU, "operator": "Exists", "effect": "NoSchedule"}


def ask(item: Object) -> None:
    put(item, f"{MAIN}.resources.limits", {GPU: 1})


def gpu_nodes(draft: Draft, gpus: int, *taints: Object) -> None:
    draft.pool("gpu", [8], taints=[taint(GPU, "present"), *taints], resources={GPU: str(gpus)})
    draft.pool("general", [8])


def new(draft: Draft) -> None:
    draft.plan.eks = not draft.short()
    draft.fresh(draft.dice.pick("Deployment", "StatefulSet"))
    ask(draft.new)
    gpu_nodes(draft, draft.replicas)


def first_gpu(draft: Draft) -> None:
    draft.plan.eks = not draft.short()
    draft.existing()
    ask(draft.new)
    draft.needs(draft.now, draft.pods(draft.replicas + 1))
    gpu_nodes(draft, draft.replicas)


def eks_room(draft: Draft) -> None:
    draft.plan.eks = True
    draft.existing(shape=ask)
    draft.new["spec"]["replicas"] += 2
    draft.needs(draft.now, draft.pods(draft.replicas + 2))
    gpu_nodes(draft, draft.limit(draft.replicas, draft.replicas + 2, 1))


def eks_other_taint(draft: Draft) -> None:
    draft.plan.eks = True
    draft.fresh()
    ask(draft.new)
    if not draft.short():
        put(draft.new, f"{POD}.tolerations", [taint("team")])
    gpu_nodes(draft, draft.replicas, taint("team"))


def by_hand(draft: Draft) -> None:
    draft.fresh()
    ask(draft.new)
    put(draft.new, f"{POD}.tolerations", [taint(GPU, "true") if draft.short() else TOLERATION])
    gpu_nodes(draft, draft.replicas)


def toleration_removed(draft: Draft) -> None:
    draft.plan.eks = not draft.short()
    draft.existing(shape=ask, strategy=rolling(0, 1))
    put(draft.old, f"{POD}.tolerations", [TOLERATION])
    gpu_nodes(draft, draft.replicas)


VARIANTS: list[Variant] = [new, eks_room, toleration_removed, eks_other_taint, first_gpu, by_hand]
