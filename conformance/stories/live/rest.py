"""Whether a cluster has work in hand. It asks the objects and the programs, since on a loaded machine silence proves
nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator

from control_plane import ControlPlane, Object

from .disks import Disks
from .store import Store, condition, holds, path_of
from .workloads import wanted_by_job

MANAGER = "kube-controller-manager"


def total(metrics: str, pattern: str) -> float:
    return sum(float(value) for value in re.findall(rf"^(?:{pattern})\S* (\S+)$", metrics, re.MULTILINE))


def work_in_hand(plane: ControlPlane, store: Store, disks: Disks, linger: bool) -> Iterator[str]:
    """Names each thing that is still to be done. A controller that sleeps before a retry has nothing in hand."""
    pods = store.all("Pod")
    yield from (path_of(pod) for pod in pods if is_on_its_way(pod, disks, linger))
    yield from (path_of(claim) for claim in store.all("PersistentVolumeClaim") if disks.is_due(claim))
    for kind in ("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"):
        yield from (path_of(owner) for owner in store.all(kind) if is_behind(owner, store))
    yield from (path_of(job) for job in store.all("Job") if job_is_behind(job, store))
    yield from (path_of(one) for one in store.all("HorizontalPodAutoscaler") if is_out_of_bounds(one, store))
    for quota in store.all("ResourceQuota"):
        if quota["status"].get("hard") != quota["spec"].get("hard"):
            yield path_of(quota)
    scheduler = plane.metrics("kube-scheduler")
    queued = total(scheduler, r'scheduler_pending_pods\{queue="(?:active|backoff)"')
    if queued or total(scheduler, r"scheduler_goroutines\{") > sum(map(disks.waits_in_vain, pods)):
        yield "the scheduler's queue"
    controllers = plane.metrics(MANAGER)
    if total(controllers, "workqueue_adds_total") > total(controllers, "workqueue_work_duration_seconds_count"):
        yield "the controllers' queues"


def is_on_its_way(pod: Object, disks: Disks, linger: bool) -> bool:
    if "deletionTimestamp" in pod["metadata"]:
        return not linger
    if "nodeName" in pod["spec"]:
        return pod["status"]["phase"] == "Pending" and not disks.are_taken(pod)
    return not condition(pod, "PodScheduled") and not disks.waits_in_vain(pod)


def ready_pods(owner: Object, store: Store) -> int:
    return sum(holds(pod, "Ready") and "deletionTimestamp" not in pod["metadata"] for pod in store.owned("Pod", owner))


def is_behind(owner: Object, store: Store) -> bool:
    """Whether its status has yet to reflect its spec or its pods."""
    status = owner["status"]
    if status.get("observedGeneration") != owner["metadata"]["generation"]:
        return True
    if owner["kind"] == "DaemonSet":  # It counts nodes, and not pods.
        return False
    holders = store.owned("ReplicaSet", owner) if owner["kind"] == "Deployment" else [owner]
    return bool(status.get("readyReplicas", 0) != sum(ready_pods(holder, store) for holder in holders))


def job_is_behind(job: Object, store: Store) -> bool:
    """A Job writes its status in batches, and waits ten seconds or more before it replaces a pod."""
    status = job["status"]
    if holds(job, "Failed") or holds(job, "Complete"):
        return False
    return bool(
        holds(job, "FailureTarget")
        or status.get("uncountedTerminatedPods")
        or status.get("active", 0) != wanted_by_job(job)
        or status.get("ready", 0) != ready_pods(job, store)
    )


def is_out_of_bounds(autoscaler: Object, store: Store) -> bool:
    spec, reference = autoscaler["spec"], autoscaler["spec"]["scaleTargetRef"]
    target = store.find(reference["kind"], reference["name"], autoscaler["metadata"]["namespace"])
    replicas = target["spec"]["replicas"] if target else 0
    return replicas != 0 and not spec["minReplicas"] <= replicas <= spec["maxReplicas"]
