"""A drain follows the change. All of the subject's pods start on the node that is drained."""

from __future__ import annotations

from control_plane import Object

from . import storage
from .draft import Draft, Variant
from .manifests import MAIN, POD, claim_spec, make, mount, put, workload

DISRUPTED = [{"type": "DisruptionTarget", "status": "True"}]


def budget(draft: Draft, name: str = "main", labels: Object | None = None, **spec: object) -> Object:
    selector = {"matchLabels": labels or {"app": draft.app}}
    return make("PodDisruptionBudget", name, draft.namespace, spec={"selector": selector, **spec})


def drained(draft: Draft, spare: int | None = None, zone: str = "a") -> None:
    draft.pool("old", [draft.replicas])
    draft.pool("spare", draft.split(draft.replicas if spare is None else spare), late=True, zone=zone)
    draft.plan.drain = "old-1"


def running(draft: Draft) -> None:
    # kubectl waits five seconds before it asks again, so each replica under a budget costs that.
    draft.replicas = draft.dice.randint(2, 3)
    if draft.dice.chance(0.7):
        draft.existing()
    else:  # With OrderedReady, the number of Pending pods would hang on the order of the evictions.
        draft.existing("StatefulSet", podManagementPolicy="Parallel")


def near(draft: Draft) -> Object:
    """A budget that allows one eviction, or none."""
    allowed = 0 if draft.short() else 1
    spec: Object = draft.dice.pick({"minAvailable": draft.replicas - allowed}, {"maxUnavailable": allowed})
    return budget(draft, **spec)


def room(draft: Draft) -> None:
    running(draft)
    if draft.dice.chance(0.6):
        draft.both(budget(draft, maxUnavailable=1))
    drained(draft, draft.limit(0, draft.replicas, 1, 2))


def loosened(draft: Draft) -> None:
    running(draft)
    draft.both(budget(draft, minAvailable="100%"), near(draft))
    drained(draft)


def tightened(draft: Draft) -> None:
    running(draft)
    draft.both(budget(draft, maxUnavailable="100%"), near(draft))
    drained(draft)


def percent(draft: Draft) -> None:
    running(draft)
    most = 100 * (draft.replicas - 1) // draft.replicas
    draft.plan.change.append(budget(draft, minAvailable=f"{most + draft.short()}%"))
    drained(draft)


def overlap(draft: Draft) -> None:
    running(draft)
    draft.both(budget(draft, maxUnavailable=2))
    draft.plan.change.append(budget(draft, "second", None if draft.short() else {"app": "other"}, maxUnavailable=2))
    drained(draft)


def rescaled(draft: Draft) -> None:
    """The budget stays as it is, and its status is of the old number of pods."""
    running(draft)
    change = -1 if draft.short() else 1
    draft.both(budget(draft, minAvailable=min(draft.replicas, draft.replicas + change)))
    draft.new["spec"]["replicas"] += change
    draft.needs(draft.now, draft.pods(draft.replicas + change))
    drained(draft, draft.replicas + 1)


def finished_job(draft: Draft) -> None:
    """A budget that needs its pods' scale cannot be computed while it selects the pod of a Job."""
    running(draft)
    job = draft.neighbour("Job", "migrate")
    for item in (draft.old, draft.new, job):
        put(item, "spec.template.metadata.labels.part", "shop")
    draft.plan.meanwhile += [{"create": [job]}, {"end": {"app": "migrate", "exitCode": 0}}]
    spec: Object = {"maxUnavailable": 2} if draft.short() else {"minAvailable": 1}
    draft.plan.change.append(budget(draft, labels={"part": "shop"}, **spec))
    drained(draft)


def tolerates_the_cordon(draft: Draft) -> None:
    draft.existing(shape=lambda item: put(item, f"{POD}.tolerations", [{"operator": "Exists"}]))
    if draft.short():
        draft.plan.change.append(budget(draft, maxUnavailable=0))
    drained(draft, draft.dice.randint(0, draft.replicas))


def beside_a_daemon(draft: Draft) -> None:
    agent = workload("DaemonSet", "agent", "default", 0, 1)
    put(agent, f"{MAIN}.resources", None)
    draft.plan.cluster.append(agent)
    room(draft)


def with_disks(draft: Draft) -> None:
    draft.count("attachment")
    storage.disk_class(draft)
    draft.replicas = 2
    template = claim_spec(storage.CLASS)
    draft.existing("StatefulSet", lambda item: mount(item, template=template), podManagementPolicy="Parallel")
    if draft.dice.chance(0.5):
        draft.both(budget(draft, maxUnavailable=1))
    drained(draft, zone="b" if draft.short() else "a")


def job(draft: Draft, **spec: object) -> None:
    # A Job's delay before it replaces a pod doubles with each failure, from ten seconds.
    draft.replicas = draft.dice.randint(1, 2)
    draft.existing("Job", None, **spec)
    for item in (draft.old, draft.new):
        item["spec"].setdefault("backoffLimit", draft.replicas)


def backoff_limit(draft: Draft) -> None:
    job(draft, podReplacementPolicy=draft.dice.pick("Failed", "TerminatingOrFailed"))
    draft.old["spec"]["backoffLimit"] = draft.dice.pick(0, 6)
    draft.new["spec"]["backoffLimit"] -= draft.short()
    drained(draft)


def failure_policy(draft: Draft) -> None:
    action = draft.dice.pick("Count", "FailJob") if draft.short() else "Ignore"
    rules = [{"action": action, "onPodConditions": DISRUPTED}]
    job(draft, backoffLimit=6 if action == "FailJob" else 0, podFailurePolicy={"rules": rules})
    drained(draft)


def on_failure(draft: Draft) -> None:
    job(draft)
    for item in (draft.old, draft.new):
        put(item, f"{POD}.restartPolicy", "OnFailure")
    draft.new["spec"]["backoffLimit"] -= draft.short()
    drained(draft)


def failed_before(draft: Draft) -> None:
    draft.replicas = 1
    draft.existing("Job", backoffLimit=draft.limit(1, 2, 1))
    draft.plan.meanwhile.append({"end": {"app": draft.app, "exitCode": 1}})
    drained(draft)


def job_room(draft: Draft) -> None:
    """For all pods or none: `check` passes a Job whose pods take turns."""
    job(draft, completionMode=draft.dice.pick("NonIndexed", "Indexed"))
    drained(draft, 0 if draft.short() else draft.replicas)


VARIANTS: list[Variant] = [
    room,
    loosened,
    finished_job,
    with_disks,
    percent,
    overlap,
    tightened,
    tolerates_the_cordon,
    rescaled,
    beside_a_daemon,
]
JOBS: list[Variant] = [backoff_limit, failure_policy, on_failure, job_room, failure_policy, failed_before]
