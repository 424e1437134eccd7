"""HorizontalPodAutoscalers. There are no metrics, so they only keep to their bounds."""

from __future__ import annotations

from control_plane import Object

from .draft import Draft, Variant
from .manifests import make, put


def autoscaler(draft: Draft, least: int, most: int = 20) -> Object:
    target = {"apiVersion": "apps/v1", "kind": draft.new["kind"], "name": draft.app}
    spec = {"scaleTargetRef": target, "minReplicas": least, "maxReplicas": most}
    return make("HorizontalPodAutoscaler", draft.app, draft.namespace, spec=spec)


def with_autoscaler(draft: Draft) -> None:
    """Adds one to any story. It lets the subject fall no lower than its manifest had it."""
    if draft.old.get("kind") in ("Deployment", "StatefulSet"):
        draft.count("hpa")
        draft.both(autoscaler(draft, draft.old["spec"].get("replicas", 1)))


def more(draft: Draft) -> int:
    replicas = draft.replicas + draft.dice.randint(1, 2)
    draft.needs(draft.now, draft.pods(replicas))
    return replicas


def new(draft: Draft) -> None:
    draft.fresh()
    put(draft.new, "spec.replicas", None)
    draft.plan.change.append(autoscaler(draft, draft.replicas))


def added(draft: Draft) -> None:
    draft.existing(draft.dice.pick("Deployment", "StatefulSet"))
    draft.plan.change.append(autoscaler(draft, more(draft)))


def raised(draft: Draft) -> None:
    draft.existing(shape=lambda item: put(item, "spec.replicas", None))
    draft.both(autoscaler(draft, draft.replicas), autoscaler(draft, more(draft)))


def capped(draft: Draft) -> None:
    draft.existing()
    most = more(draft)
    draft.new["spec"]["replicas"] = most + 2
    draft.both(autoscaler(draft, 1, most))


def handed_over(draft: Draft) -> None:
    draft.existing()
    put(draft.new, "spec.replicas", None)
    draft.plan.change.append(autoscaler(draft, more(draft)))


def lowered(draft: Draft) -> None:
    draft.existing()
    draft.both(autoscaler(draft, 1), autoscaler(draft, 1, draft.replicas - 1))


def switched_off(draft: Draft) -> None:
    """An autoscaler leaves a workload of no replicas alone."""
    draft.existing()
    draft.new["spec"]["replicas"] = 0
    draft.both(autoscaler(draft, 1), autoscaler(draft, draft.replicas + 1))


VARIANTS: list[Variant] = [new, added, raised, capped, handed_over, lowered, switched_off]
