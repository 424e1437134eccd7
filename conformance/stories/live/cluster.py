"""The real control plane with its controllers, and stand-ins for what needs machines. It serves many stories."""

from __future__ import annotations

import contextlib
import time

from control_plane import ControlPlane, Object, Refused, wait_for
from harness import CONFIGURATION

from ..plan import Unplayable
from .disks import Disks
from .kubelets import Kubelets
from .rest import MANAGER, work_in_hand
from .store import Store, collection, path_of
from .webhook import Webhook
from .workloads import standings

CONTROLLERS = (
    "deployment,replicaset,statefulset,daemonset,job,disruption,resourcequota,serviceaccount,ephemeral-volume,"
    "horizontalpodautoscaling,attachdetach,persistentvolume-binder,pvc-protection,pv-protection"
)
SYSTEM_NAMESPACES = 4
POLL_SECONDS = 0.08
PATIENCE_SECONDS = 240


class Cluster:
    def __init__(self, eks: bool, *server_flags: str) -> None:
        self.eks = eks
        # No node controller runs, so nothing would lift a new node's not-ready taint.
        admission = ["--disable-admission-plugins=TaintNodesByCondition"]
        admission += ["--enable-admission-plugins=ExtendedResourceToleration"] * eks
        with contextlib.ExitStack() as stack:
            self.plane = stack.enter_context(contextlib.closing(ControlPlane([*admission, *server_flags])))
            self.webhook = stack.enter_context(contextlib.closing(Webhook(self.plane.folder)))
            self.store = Store(self.plane)
            self.disks = Disks(self.plane, self.store)
            self.kubelets = Kubelets(self.plane, self.store, self.disks)
            self.plane.start_scheduler({**CONFIGURATION, "podMaxBackoffSeconds": 1}, log_scores=False)
            self._start_controllers()
            self.store.keep()
            self.close = stack.pop_all().close

    def create(self, item: Object) -> None:
        manager = "kubelet" if item["kind"] in ("Node", "CSINode") else "kubectl-create"
        path = collection(item["apiVersion"], item["kind"], item["metadata"].get("namespace"))
        self.plane.call("POST", f"{path}?fieldValidation=Strict&fieldManager={manager}", item)

    def held_still(self) -> contextlib.AbstractContextManager[None]:
        """The controllers then meet several writes together, and do not race the writer."""
        return self.plane.paused(MANAGER)

    def settle(self, quiet_seconds: float = 0.15) -> None:
        """Plays the stand-ins until two looks, so far apart, find no work in hand and no change between them."""
        deadline, idle_since, work = time.monotonic() + PATIENCE_SECONDS, None, None
        self.store.refresh()
        while time.monotonic() < deadline:
            self.disks.act()
            self.kubelets.act()
            time.sleep(POLL_SECONDS if idle_since is None else quiet_seconds)
            if self.store.refresh():
                idle_since = None
                continue
            work = next(work_in_hand(self.plane, self.store, self.disks, self.kubelets.linger), None)
            if self.store.refresh() or work:
                idle_since = None
            elif idle_since is None:
                idle_since = time.monotonic()
            else:
                return
        raise Unplayable(f"the cluster did not come to rest: it waits for {work}")

    def is_healthy(self) -> bool:
        return all(one.is_healthy for one in standings(self.store).values())

    def settle_for_good(self) -> None:
        """A controller that was refused may sleep before its next try, so a failure counts only once all are woken."""
        self.settle()
        before = None
        while not self.is_healthy() and before != (before := self._pod_states()):
            for kind in ("ReplicaSet", "StatefulSet", "DaemonSet", "Job"):
                for owner in self.store.all(kind):
                    woken = {"metadata": {"annotations": {"example.com/woken": str(time.time())}}}
                    self.plane.call("PATCH", path_of(owner), woken)
            # The scheduler's backoff, the binder's period and a Job's batch each take a second.
            self.settle(quiet_seconds=1.5)

    def reset(self) -> None:
        """The controllers start anew: from their caches they would make pods again, and remember attachments."""
        self.plane.stop(MANAGER)
        while self.store.erase():
            time.sleep(0.2)
        self.kubelets.linger = False
        self._start_controllers()

    def _pod_states(self) -> set[tuple[str, str | None, str]]:
        return {
            (pod["metadata"]["uid"], pod["spec"].get("nodeName"), pod["status"]["phase"])
            for pod in self.store.all("Pod")
        }

    def _start_controllers(self) -> None:
        # This account comes back once the controllers are at work, which is later than /healthz answers.
        with contextlib.suppress(Refused):
            self.plane.call("DELETE", "/api/v1/namespaces/kube-public/serviceaccounts/default")
        self.plane.start_controllers(
            CONTROLLERS,
            f"--flex-volume-plugin-dir={self.plane.folder}/flex",
            "--horizontal-pod-autoscaler-sync-period=1s",
            "--pvclaimbinder-sync-period=1s",
        )
        accounts = "/api/v1/serviceaccounts"
        wait_for(lambda: len(self.plane.call("GET", accounts)["items"]) >= SYSTEM_NAMESPACES, "the controllers")
