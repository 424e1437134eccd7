"""ResourceQuotas and LimitRanges.

A change never adds or lowers a quota: admission goes by its status, so the new pods would race its controller.
"""

from __future__ import annotations

from control_plane import Object

from . import rollouts, storage
from .draft import Draft, Variant
from .manifests import GPU, MAIN, MEMORY_MI, POD, claim_spec, make, mount, put, set_cpu


def quota(draft: Draft, hard: dict[str, str], name: str = "team", **spec: object) -> Object:
    draft.count("quota")
    return make("ResourceQuota", name, draft.namespace, spec={"hard": hard, **spec})


def impose(draft: Draft, hard: dict[str, str], name: str = "team", **spec: object) -> None:
    draft.last.append({"create": [quota(draft, hard, name, **spec)]})


def near_pods(draft: Draft, each: int = 1) -> int:
    """The limit on something of which every pod takes `each`."""
    now, peak = (each * len(pods + draft.others) for pods in (draft.now, draft.peak))
    return draft.limit(now, peak, 1, each)


def near_cpu(draft: Draft) -> str:
    return f"{draft.limit(sum(draft.now + draft.others), sum(draft.peak + draft.others), 1, 50, draft.cpu)}m"


def with_quota(draft: Draft) -> None:
    """Adds one to any story."""
    if draft.dice.chance(0.3):
        impose(draft, {draft.dice.pick("pods", "count/pods"): str(near_pods(draft))})
    else:
        impose(draft, {draft.dice.pick("cpu", "requests.cpu"): near_cpu(draft)})


def even(draft: Draft) -> None:
    draft.dice.choice(rollouts.EVEN)(draft)


def put_both(draft: Draft, path: str, value: object) -> None:
    for item in filter(None, (draft.old, draft.new)):
        put(item, path, value)


def requests(draft: Draft) -> None:
    rollouts.any_rollout(draft)
    with_quota(draft)


def two_quotas(draft: Draft) -> None:
    even(draft)
    impose(draft, {"requests.memory": f"{near_pods(draft, MEMORY_MI)}Mi"}, "memory")
    impose(draft, {"requests.cpu": near_cpu(draft)}, "processors")


def limits(draft: Draft) -> None:
    even(draft)
    put_both(draft, f"{MAIN}.resources.limits.memory", "512Mi")
    each = 512 + MEMORY_MI * bool(draft.plan.sidecar)
    impose(draft, {"limits.memory": f"{near_pods(draft, each)}Mi"})


def demands_limits(draft: Draft) -> None:
    rollouts.surge(draft)
    if not draft.short():
        put(draft.new, f"{MAIN}.resources.limits.cpu", "2")
    impose(draft, {"limits.cpu": "100"})


def scoped(draft: Draft) -> None:
    even(draft)
    scopes = ("NotTerminating", "NotBestEffort") if draft.short() else ("Terminating", "BestEffort")
    impose(draft, {"pods": str(len(draft.peak + draft.others) - 1)}, scopes=[draft.dice.choice(scopes)])


def priority_class(draft: Draft) -> None:
    even(draft)
    draft.plan.cluster.append(make("PriorityClass", "high", value=100, preemptionPolicy="Never"))
    put_both(draft, f"{POD}.priorityClassName", "high")
    matching = [("In", ["high"]), ("NotIn", ["low"]), ("Exists", [])]
    others = [("In", ["low"]), ("NotIn", ["high"]), ("DoesNotExist", [])]
    operator, values = draft.dice.choice(matching if draft.short() else others)
    selector = {"matchExpressions": [{"scopeName": "PriorityClass", "operator": operator, "values": values}]}
    impose(draft, {"pods": str(len(draft.peak) - 1)}, scopeSelector=selector)


def raised(draft: Draft) -> None:
    draft.dice.pick(rollouts.scale_up, rollouts.surge, rollouts.grown)(draft)
    tight = f"{sum(draft.now)}m"
    draft.both(quota(draft, {"requests.cpu": tight}), quota(draft, {"requests.cpu": near_cpu(draft)}))


def limit_range(draft: Draft) -> None:
    rollouts.surge(draft)
    over = int(draft.short())
    rule = draft.dice.pick(
        {"type": "Container", "max": {"cpu": f"{draft.cpu - over}m"}},
        {"type": "Container", "default": {"cpu": f"{draft.cpu - over}m"}},
        {"type": "Container", "min": {"memory": f"{MEMORY_MI + over}Mi"}},
        {"type": "Pod", "min": {"cpu": f"{draft.cpu + draft.injected + over}m"}},
    )
    draft.last.append({"create": [make("LimitRange", "bounds", draft.namespace, spec={"limits": [rule]})]})


def defaulted(draft: Draft) -> None:
    """What a LimitRange fills in counts."""
    draft.fresh()
    put(draft.new, f"{MAIN}.resources", None)
    rule = {"type": "Container", "default": {"cpu": f"{draft.cpu}m"}}
    draft.last.append({"create": [make("LimitRange", "defaults", draft.namespace, spec={"limits": [rule]})]})
    impose(draft, {"requests.cpu": near_cpu(draft)})


def claims(draft: Draft) -> None:
    storage.disk_class(draft)
    draft.existing("StatefulSet", lambda item: mount(item, template=claim_spec(storage.CLASS)))
    rollouts.add_replicas(draft)
    prefix = draft.dice.pick("", f"{storage.CLASS}.storageclass.storage.k8s.io/")
    if draft.dice.chance(0.5):
        impose(draft, {f"{prefix}requests.storage": f"{near_pods(draft, 10)}Gi"})
    else:
        impose(draft, {f"{prefix}persistentvolumeclaims": str(near_pods(draft))})


def extended(draft: Draft) -> None:
    rollouts.scale_up(draft)
    put_both(draft, f"{MAIN}.resources.limits", {GPU: 2})
    impose(draft, {f"requests.{GPU}": str(near_pods(draft, 2))})
    draft.pool("general", [8], resources={GPU: "16"})


def object_count(draft: Draft) -> None:
    draft.existing()
    other = draft.neighbour("Deployment", "admin")
    set_cpu(other, 50)
    service = make("Service", draft.app, draft.namespace, spec={"ports": [{"port": 80}]})
    item, name, now = draft.dice.pick((other, "count/deployments.apps", 1), (service, "services", 0))
    draft.plan.change.append(item)
    impose(draft, {name: str(draft.limit(now, now + 1, 1))})


VARIANTS: list[Variant] = [
    requests,
    scoped,
    claims,
    raised,
    limits,
    limit_range,
    object_count,
    priority_class,
    two_quotas,
    demands_limits,
    extended,
    defaulted,
]
