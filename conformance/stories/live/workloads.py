"""How each workload stands, by its controller's status."""

from __future__ import annotations

from dataclasses import dataclass

from control_plane import Object

from ..plan import identity
from .store import Store, holds

KINDS = ("Deployment", "StatefulSet", "DaemonSet", "Job")


@dataclass(frozen=True)
class Standing:
    desired: int
    ready: int
    updated: int | None
    stalled: bool  # Pods of an older template remain, beyond a partition.

    @property
    def is_healthy(self) -> bool:
        return self.ready >= self.desired and not self.stalled


def wanted_by_job(job: Object) -> int:
    """How many pods it would have running, had it not failed."""
    spec = job["spec"]
    if spec.get("suspend") or holds(job, "Complete"):
        return 0
    left = spec.get("completions", spec["parallelism"]) - job["status"].get("succeeded", 0)
    return int(min(spec["parallelism"], left))


def standing(workload: Object) -> Standing:
    spec = workload["spec"]

    def count(name: str) -> int:
        return int(workload["status"].get(name, 0))

    if workload["kind"] == "Job":
        return Standing(wanted_by_job(workload), count("ready"), None, False)
    if workload["kind"] == "DaemonSet":
        updated = count("updatedNumberScheduled")
        stalled = updated < count("currentNumberScheduled")
        return Standing(count("desiredNumberScheduled"), count("numberReady"), updated, stalled)
    updated, partition = count("updatedReplicas"), spec.get("updateStrategy", {}).get("rollingUpdate", {})
    stalled = count("replicas") - updated > partition.get("partition", 0)
    return Standing(spec["replicas"], count("readyReplicas"), updated, stalled)


def standings(store: Store) -> dict[tuple[str, str, str], Standing]:
    return {identity(workload): standing(workload) for kind in KINDS for workload in store.all(kind)}
