"""The change names an object that may not be there."""

from __future__ import annotations

from .draft import Draft, Variant
from .manifests import POD, make, put
from .security import roll


def uses_account(draft: Draft) -> None:
    roll(draft)
    put(draft.new, f"{POD}.{draft.dice.pick('serviceAccountName', 'serviceAccountName', 'serviceAccount')}", "runner")


def account(draft: Draft) -> None:
    uses_account(draft)
    draft.plan.cluster.append(make("ServiceAccount", "builder" if draft.short() else "runner", draft.namespace))


def account_elsewhere(draft: Draft) -> None:
    uses_account(draft)
    draft.plan.cluster.append(make("ServiceAccount", "runner", "default" if draft.short() else draft.namespace))


def account_in_change(draft: Draft) -> None:
    uses_account(draft)
    draft.plan.change.append(make("ServiceAccount", "runer" if draft.short() else "runner", draft.namespace))


def namespace(draft: Draft) -> None:
    draft.fresh()
    if draft.short():
        draft.plan.cluster.remove(draft.home)


def namespace_in_change(draft: Draft) -> None:
    """kubectl applies objects in their order."""
    draft.fresh()
    draft.plan.cluster.remove(draft.home)
    draft.plan.change.insert(1 if draft.short() else 0, draft.home)


def priority_class(draft: Draft) -> None:
    roll(draft)
    put(draft.new, f"{POD}.priorityClassName", "normal")
    if not draft.short():
        draft.plan.change.append(make("PriorityClass", "normal", value=0))


def runtime_class(draft: Draft) -> None:
    roll(draft)
    put(draft.new, f"{POD}.runtimeClassName", "sandbox")
    draft.plan.cluster.append(make("RuntimeClass", "gvisor" if draft.short() else "sandbox", handler="runsc"))


VARIANTS: list[Variant] = [
    account,
    namespace,
    account_in_change,
    priority_class,
    account_elsewhere,
    namespace_in_change,
    runtime_class,
]
