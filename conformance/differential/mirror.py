"""Keeps a real cluster in the state that a run of schedlab has reached.

Objects go straight into etcd, from which the API server reads them and passes them on. That is the only way to give
one its uid, its status and its timestamps, and it costs one small write.
"""

from __future__ import annotations

import copy
import json
import time
from dataclasses import dataclass

from control_plane import ControlPlane, Object, Refused

from .scheduler import Scheduler
from .trace import NotComparable, Trace

# What kube-scheduler or admission reads: each kind's collection in the API.
COLLECTIONS = {
    "Namespace": "namespaces",
    "PriorityClass": "priorityclasses",
    "RuntimeClass": "runtimeclasses",
    "LimitRange": "limitranges",
    "StorageClass": "storageclasses",
    "CSIDriver": "csidrivers",
    "CSIStorageCapacity": "csistoragecapacities",
    "CSINode": "csinodes",
    "VolumeAttachment": "volumeattachments",
    "PersistentVolume": "persistentvolumes",
    "PersistentVolumeClaim": "persistentvolumeclaims",
    "Service": "services",
    "ReplicationController": "replicationcontrollers",
    "ReplicaSet": "replicasets",
    "StatefulSet": "statefulsets",
    "PodDisruptionBudget": "poddisruptionbudgets",
    "Node": "nodes",
    "Pod": "pods",
}
ETCD_FOLDERS = {**COLLECTIONS, "Node": "minions", "Service": "services/specs", "ReplicationController": "controllers"}
# The API server makes these for itself, and again if they go.
BUILT_IN = (
    "/registry/namespaces/default",
    "/registry/namespaces/kube-system",
    "/registry/namespaces/kube-public",
    "/registry/namespaces/kube-node-lease",
    "/registry/services/specs/default/kubernetes",
)
SYSTEM_CLASSES = "/registry/priorityclasses/system-"
LOGGED = ("/api/v1/pods", "/api/v1/nodes")  # kube-scheduler logs each change to these.
LONG_AGO = 1_000_000_000


class AdmissionRefused(Exception):
    """The API server refuses a pod that schedlab took. The text is its message."""


def etcd_key(item: Object) -> str:
    metadata = item["metadata"]
    parts = ("/registry", ETCD_FOLDERS[item["kind"]], metadata.get("namespace"), metadata["name"])
    return "/".join(filter(None, parts))


def collection(item: Object) -> str:
    group = "/api/v1" if item["apiVersion"] == "v1" else f"/apis/{item['apiVersion']}"
    return f"{group}/{COLLECTIONS[item['kind']]}"


def timestamp(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def start_times(trace: Trace) -> dict[int, str]:
    """For each pod a second of its own, in schedlab's order, as kube-scheduler has no set order for equal times."""
    started = {e["id"]: e.get("started", float("inf")) for kind, e in trace.events if kind == "state" and "node" in e}
    in_order = sorted(started, key=lambda pod: (started[pod], pod))
    return {pod: timestamp(LONG_AGO + rank) for rank, pod in enumerate(in_order)}


@dataclass
class Pod:
    item: Object  # On no node, and with no gates.
    state: Object  # The run's.
    stored: Object | None = None  # The state that etcd has it in.
    assumed_on: str = ""  # Where kube-scheduler believes that it has bound it.


class Mirror:
    def __init__(self, plane: ControlPlane, scheduler: Scheduler) -> None:
        self._plane = plane
        self._scheduler = scheduler
        self._keys: dict[str, str] = {}  # What is in etcd, with its collection.
        self._versions: dict[str, str] = {}  # By collection, the writes that the API server may not have seen yet.
        self._events = 0  # The changes to pods and nodes that kube-scheduler may not have seen yet.
        self._pods: dict[int, Pod] = {}
        self._start_times: dict[int, str] = {}
        self._volume_sizes: dict[str, str] = {}
        self._pause = 0.0

    def begin(self, trace: Trace, pause: float = 0, keep_scheduler: bool = False) -> None:
        """Empties the cluster, and starts a new scheduler. `pause` is for changes of which it gives no sign.

        A scheduler that is kept, if it has the right configuration, starts its search where the last one ended.
        """
        keep_scheduler &= self._scheduler.configuration == trace.configuration
        if keep_scheduler:
            for pod in self._pods.values():
                self._end_assumption(pod, pod.state)
        else:
            self._scheduler.stop()
        for key, path in list(self._keys.items()):
            if key not in BUILT_IN:
                self._write(key, path, None)
        if not keep_scheduler:
            self._await_api_server()
            self._scheduler.start(trace.configuration)
            self._events = 0
        self._pods, self._start_times, self._pause = {}, start_times(trace), pause

    def follow(self, kind: str, event: Object) -> None:
        if kind == "pod":
            if event["id"] in self._pods:
                self._erase(self._pods[event["id"]])
            self._pods[event["id"]] = Pod(self._admit(event["stored"], event.get("written")), {})
        elif kind == "state":
            self._move(self._pods[event["id"]], event)
        elif event["kind"] in COLLECTIONS and not (key := etcd_key(event)).startswith(SYSTEM_CLASSES):
            if event["kind"] == "PersistentVolume":
                self._volume_sizes[event["metadata"]["name"]] = event["spec"].get("capacity", {}).get("storage")
            if kind == "store" or key in self._keys:
                self._write(key, collection(event), event if kind == "store" else None)

    def ask(self, attempt: Object) -> Object:
        """Gives the attempt's pod to kube-scheduler, and returns what it does."""
        pod = self._pods[attempt["id"]]
        self._erase(pod)
        self._await_api_server(but=LOGGED)
        self._await_scheduler()
        self._store(pod, pod.state)
        self._events = 0
        answer = self._scheduler.answer(attempt["pod"], pod.state.get("nominated", ""))
        pod.assumed_on = answer.get("node", "")
        if pod.assumed_on:
            matched = answer["volumes"].get(attempt.get("node"), {})
            answer["volumes"] = {claim: self._volume_sizes[volume] for claim, volume in matched.items()}
        else:
            # Before any other change can earn it another attempt.
            self._erase(pod)
            self._await_scheduler()
        return answer

    def _admit(self, stored: Object, written: Object | None) -> Object:
        """A pod that a person wrote passes real admission, so that schedlab's is judged too."""
        if written:
            self._await_api_server(but=LOGGED)
            namespace = stored["metadata"]["namespace"]
            metadata = {**written["metadata"], "namespace": namespace, "deletionTimestamp": None}
            try:
                path = f"/api/v1/namespaces/{namespace}/pods?dryRun=All"
                admitted = self._plane.call("POST", path, {**written, "metadata": metadata})
            except Refused as refusal:
                raise AdmissionRefused(json.loads(refusal.reply)["message"]) from None
            stored = {**stored, "spec": admitted["spec"]}
        item = copy.deepcopy(stored)
        item["spec"] |= {"nodeName": "", "schedulingGates": []}
        conditions = item["status"].get("conditions", [])
        item["status"]["conditions"] = [c for c in conditions if c["type"] not in ("PodScheduled", "DisruptionTarget")]
        return item

    def _end_assumption(self, pod: Pod, state: Object) -> None:
        """Only to see the pod on a node, whichever, makes kube-scheduler give up its belief."""
        if pod.assumed_on:
            self._store(pod, {**state, "node": state.get("node", pod.assumed_on)})
            self._events += 1  # It also leaves the queue.
            pod.assumed_on = ""

    def _move(self, pod: Pod, state: Object) -> None:
        pod.state = state
        self._end_assumption(pod, state)
        if state == pod.stored:
            return
        if "node" not in state or (pod.stored or {}).get("node") != state["node"]:
            self._erase(pod)
        if "node" in state:
            self._store(pod, state)
        elif "nominated" in state:
            # The nomination of a gated pod counts only if it comes as an update.
            self._store(pod, {**state, "nominated": ""}, gated=True)
            self._store(pod, state, gated=True)

    def _store(self, pod: Pod, state: Object, gated: bool = False) -> None:
        metadata, spec, status = (dict(pod.item[part]) for part in ("metadata", "spec", "status"))
        metadata["deletionTimestamp"] = timestamp(LONG_AGO) if state["terminating"] else None
        spec["nodeName"] = state.get("node", "")
        spec["schedulingGates"] = [{"name": "schedlab/turn"}] if gated else []
        status["nominatedNodeName"] = state.get("nominated", "")
        status["startTime"] = self._start_times.get(state["id"]) if "node" in state else None
        if state["preempted"]:
            victim = {"type": "DisruptionTarget", "status": "True", "reason": "PreemptionByScheduler"}
            status["conditions"] = [*status["conditions"], victim]
        item = {**pod.item, "metadata": metadata, "spec": spec, "status": status}
        self._write(etcd_key(item), "/api/v1/pods", item)
        pod.stored = state

    def _erase(self, pod: Pod) -> None:
        if pod.stored:
            self._write(etcd_key(pod.item), "/api/v1/pods", None)
            pod.stored = None

    def _write(self, key: str, path: str, item: Object | None) -> None:
        self._versions[path] = self._plane.write_etcd(key, item)
        self._events += path in LOGGED
        if item:
            self._keys[key] = path
        else:
            del self._keys[key]

    def _await_scheduler(self) -> None:
        self._scheduler.await_events(self._events)
        self._events = 0

    def _await_api_server(self, but: tuple[str, ...] = ()) -> None:
        late = [path for path in self._versions if path not in but]
        for path in late:
            query = f"resourceVersion={self._versions.pop(path)}&resourceVersionMatch=NotOlderThan"
            try:
                self._plane.call("GET", f"{path}?{query}&labelSelector=schedlab/none")
            except Refused:
                self._check_readable(path)
        if late:
            time.sleep(self._pause)

    def _check_readable(self, path: str) -> None:
        """A cache that lags is either slow, or stuck at an object with a field of the wrong type."""
        try:
            self._plane.call("GET", f"{path}?limit=100000")
        except Refused as refusal:
            raise NotComparable(f"the API server cannot read {path}: {json.loads(refusal.reply)['message']}") from None
