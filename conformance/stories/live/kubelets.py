"""Stands in for the kubelets: a pod is Ready once it has its node and its disks, and leaves at once."""

from __future__ import annotations

import contextlib
import time

from control_plane import ControlPlane, Object, Refused

from .disks import Disks
from .store import Store, path_of

TERMINATED = 143  # The exit code after SIGTERM.


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Kubelets:
    def __init__(self, plane: ControlPlane, store: Store, disks: Disks) -> None:
        self._plane = plane
        self._store = store
        self._disks = disks
        self.linger = False  # While it is set, no terminating pod leaves.

    def act(self) -> None:
        for pod in self._store.all("Pod"):
            # A refusal means that the pod has changed since, and it is then looked at again.
            with contextlib.suppress(Refused):
                if "nodeName" in pod["spec"]:
                    self._sync(pod)

    def end(self, pod: Object, exit_code: int) -> None:
        state = {"terminated": {"exitCode": exit_code, "finishedAt": now()}}
        self._report(pod, "Failed" if exit_code else "Succeeded", state)

    def _sync(self, pod: Object) -> None:
        metadata, phase = pod["metadata"], pod["status"]["phase"]
        if "deletionTimestamp" not in metadata:
            if phase == "Pending" and self._disks.to_attach(pod) <= self._attached(pod["spec"]["nodeName"]):
                self._report(pod, "Running", {"running": {"startedAt": now()}})
        elif self.linger:
            return
        elif pod["spec"]["restartPolicy"] != "Always" and phase in ("Pending", "Running"):
            self.end(pod, TERMINATED)
        elif metadata["deletionGracePeriodSeconds"]:
            at_once = {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}}
            self._plane.call("DELETE", path_of(pod), at_once)

    def _attached(self, node: str) -> set[str]:
        return {one["name"] for one in self._store.find("Node", node).get("status", {}).get("volumesAttached", [])}

    def _report(self, pod: Object, phase: str, state: Object) -> None:
        ready, ours = phase == "Running", ("ContainersReady", "Ready")
        conditions = [one for one in pod["status"].get("conditions", []) if one["type"] not in ours]
        conditions += [{"type": name, "status": str(ready), "lastTransitionTime": now()} for name in ours]
        status = {
            "phase": phase,
            "startTime": pod["status"].get("startTime", now()),
            "conditions": conditions,
            "containerStatuses": [
                {"name": one["name"], "image": one["image"], "ready": ready, "state": state}
                for one in pod["spec"]["containers"]
            ],
        }
        patch = {"metadata": {"resourceVersion": pod["metadata"]["resourceVersion"]}, "status": status}
        self._plane.call("PATCH", f"{path_of(pod)}/status?fieldManager=kubelet", patch)
