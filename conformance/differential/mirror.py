"""Keeps a real cluster in the state that a run of schedlab has reached.

Objects go straight into etcd, from which the API server reads them and passes them on. That is the only way to give
one its uid, its status and its timestamps, and it costs one small write.
"""

from __future__ import annotations

import copy
import json
import random
import time
from collections import Counter
from dataclasses import dataclass

from control_plane import ControlPlane, Object, Refused

from .scheduler import MARKER, TRIAL, Scheduler
from .trace import DEVICE_KINDS, NotComparable, Trace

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
    "DeviceClass": "deviceclasses",
    "ResourceSlice": "resourceslices",
    "DeviceTaintRule": "devicetaintrules",
    "ResourceClaimTemplate": "resourceclaimtemplates",
    "ResourceClaim": "resourceclaims",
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
CLAIMS = "/apis/resource.k8s.io/v1/resourceclaims"
MARKER_CLAIM = {
    "apiVersion": "resource.k8s.io/v1",
    "kind": "ResourceClaim",
    "metadata": {"name": MARKER, "namespace": "default", "uid": MARKER},
}
# Each trial of it moves kube-scheduler's search on by one node.
PACER = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {"name": "schedlab-pacer", "namespace": "default", "uid": "schedlab-pacer"},
    "spec": {"containers": [{"name": "c", "image": "none"}]},
    "status": {},
}


class AdmissionRefused(Exception):
    """The API server refuses an object that schedlab took. The text is its message."""

    def __init__(self, item: Object, refusal: Refused) -> None:
        super().__init__(json.loads(refusal.reply)["message"])
        self.name = "/".join(filter(None, (item["metadata"].get("namespace"), item["metadata"]["name"])))


def etcd_key(item: Object) -> str:
    metadata = item["metadata"]
    parts = ("/registry", ETCD_FOLDERS[item["kind"]], metadata.get("namespace"), metadata["name"])
    return "/".join(filter(None, parts))


def collection(item: Object, namespace: str = "") -> str:
    group = "/api/v1" if item["apiVersion"] == "v1" else f"/apis/{item['apiVersion']}"
    return "/".join([group, *["namespaces", namespace] * bool(namespace), COLLECTIONS[item["kind"]]])


def admitted(plane: ControlPlane, stored: Object, written: Object) -> Object:
    """`stored`, with the spec that the API server makes of `written`."""
    try:
        path = collection(stored, stored["metadata"].get("namespace", ""))
        return {**stored, "spec": plane.call("POST", f"{path}?dryRun=All", written)["spec"]}
    except Refused as refusal:
        raise AdmissionRefused(stored, refusal) from None


def admitted_device_object(plane: ControlPlane, stored: Object) -> Object:
    """It gains its defaults, and loses the fields of gates that are off. Its own name may be taken."""
    written = {key: stored.get(key) for key in ("apiVersion", "kind", "spec")}
    return admitted(plane, stored, {**written, "metadata": {"name": "schedlab-trial"}})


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
        self._has_devices = False
        self._given_uids: set[str] = set()  # An object that comes with one is taken as stored.
        self._specs: dict[str, Object] = {}  # Of devices' objects, as admitted, by their JSON as written.
        self._slices: dict[str, Object] = {}  # By name.
        self._shuffles = 0
        self._claims_have_changed = False
        self._is_astray = False  # A trial has moved kube-scheduler's search.

    def begin(self, trace: Trace, pause: float = 0, keep_scheduler: bool = False) -> None:
        """Empties the cluster, and starts a new scheduler. `pause` is for changes of which it gives no sign.

        A scheduler that is kept, if it has the right configuration, starts its search where the last one ended.
        """
        setup = trace.setup()
        keep_scheduler &= self._scheduler.setup == setup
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
            self._plane.set_features(setup.gates, setup.versions)
            self._scheduler.start(setup)
            self._events = 0
        self._pods, self._start_times, self._pause = {}, start_times(trace), pause
        self._has_devices, self._specs, self._slices, self._is_astray = setup.has_devices, {}, {}, False
        self._given_uids = trace.given_uids()
        self._claims_have_changed &= setup.has_devices

    def follow(self, kind: str, event: Object) -> None:
        if kind == "pod":
            if event["id"] in self._pods:
                self._erase(self._pods[event["id"]])
            self._pods[event["id"]] = Pod(self._admit(event["stored"], event.get("written")), {})
        elif kind == "state":
            self._move(self._pods[event["id"]], event)
        elif kind not in ("store", "drop") or (event["kind"] in DEVICE_KINDS and not self._has_devices):
            pass
        elif event["kind"] == "ResourceSlice":
            self._follow_slice(event["metadata"]["name"], self._admit_device_object(event) if kind == "store" else None)
        elif event["kind"] in DEVICE_KINDS and kind == "store":
            self._write(etcd_key(event), collection(event), self._admit_device_object(event))
        elif event["kind"] in COLLECTIONS and not (key := etcd_key(event)).startswith(SYSTEM_CLASSES):
            if event["kind"] == "PersistentVolume":
                self._volume_sizes[event["metadata"]["name"]] = event["spec"].get("capacity", {}).get("storage")
            if kind == "store" or key in self._keys:
                self._write(key, collection(event), event if kind == "store" else None)

    def ask(self, attempt: Object, again: bool = False) -> Object:
        """Gives the attempt's pod to kube-scheduler, and returns what it does."""
        pod = self._withdraw(attempt)
        if again or self._is_astray:
            self._pace(attempt["after"])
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

    def ask_for_devices(self, attempt: Object) -> Object:
        """By claim, what kube-scheduler allocates for the attempt's pod on the node that schedlab chose."""
        node, claims = self._try(self._withdraw(attempt).item, attempt["node"])
        if node == attempt["node"]:
            return claims
        self._is_astray = True
        return {"": f"none can be allocated on {attempt['node']}"}

    def has_claims(self, attempt: Object) -> bool:
        return bool(self._pods[attempt["id"]].item["spec"].get("resourceClaims"))

    def may_claim(self, attempt: Object) -> bool:
        """Whether the pod has claims, or asks for an extended resource, which devices might supply."""
        spec = self._pods[attempt["id"]].item["spec"]
        containers = spec["containers"] + (spec.get("initContainers") or [])
        names = (name for one in containers for name in one.get("resources", {}).get("requests") or {})
        return self._has_devices and (self.has_claims(attempt) or any("/" in name for name in names))

    def order_may_matter(self, attempt: Object) -> bool:
        """Not if the pod has only one claim to give up, and no node can reach two slices."""
        reach = Counter(one["spec"].get("nodeName") for one in self._slices.values())
        most = reach.pop(None, 0) + max(reach.values(), default=0)
        claims = self._pods[attempt["id"]].item["spec"].get("resourceClaims") or []
        return self.may_claim(attempt) and (most > 1 or len(claims) > 1)

    def shuffle_slices(self) -> None:
        """A map of Go's varies only where it starts. Under other names, the slices have other places in it."""
        slices = list(self._slices.items())
        random.Random(self._shuffles).shuffle(slices)
        with self._scheduler.awaiting_slices(len(slices)):
            for name, _ in slices:
                self._follow_slice(name, None)
            self._shuffles += 1
            for name, item in slices:
                self._follow_slice(name, item)

    def _follow_slice(self, name: str, item: Object | None) -> None:
        old = self._slices.pop(name, None)
        if item:
            alias = f"{name}-{self._shuffles}" if self._shuffles else name
            self._slices[name] = item = {**item, "metadata": {**item["metadata"], "name": alias}}
        if either := item or old:
            self._write(etcd_key(either), collection(either), item)

    def _withdraw(self, attempt: Object) -> Pod:
        """Returns once kube-scheduler knows all but the attempt's pod."""
        pod = self._pods[attempt["id"]]
        self._end_assumption(pod, pod.state)
        self._erase(pod)
        if self._claims_have_changed:
            self._write(etcd_key(MARKER_CLAIM), CLAIMS, MARKER_CLAIM)
            self._events += 1
            self._claims_have_changed = False
        self._await_api_server(but=(*LOGGED, CLAIMS))
        self._await_scheduler()
        return pod

    def _try(self, item: Object, nominated: str = "") -> tuple[str, Object]:
        pod = Pod({**item, "spec": {**item["spec"], "schedulerName": TRIAL}}, {})
        state = {"nominated": nominated, "terminating": False, "preempted": False}
        found = self._scheduler.trial("{namespace}/{name}".format(**item["metadata"]), lambda: self._store(pod, state))
        self._events = 0
        self._erase(pod)
        self._await_scheduler()
        return found

    def _pace(self, node: str) -> None:
        """Moves kube-scheduler's search on, until it will start after this node."""
        passed: set[str] = set()
        while (taken := self._try(PACER)[0]) != node:
            if taken in passed:
                raise RuntimeError(f"kube-scheduler's search never comes to {node}")
            passed.add(taken)
        self._is_astray = False

    def _admit_device_object(self, stored: Object) -> Object:
        if stored["metadata"]["uid"] in self._given_uids:
            return stored
        written = json.dumps([stored["kind"], stored["metadata"]["namespace"], stored.get("spec")])
        if written not in self._specs:
            self._await_api_server(but=LOGGED)
            self._specs[written] = admitted_device_object(self._plane, stored)["spec"]
        return {**stored, "spec": self._specs[written]}

    def _admit(self, stored: Object, written: Object | None) -> Object:
        """A pod that a person wrote passes real admission, so that schedlab's is judged too."""
        if written:
            self._await_api_server(but=LOGGED)
            namespace = stored["metadata"]["namespace"]
            metadata = {**written["metadata"], "namespace": namespace, "deletionTimestamp": None}
            stored = admitted(self._plane, stored, {**written, "metadata": metadata})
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
        self._claims_have_changed |= path.endswith("/resourceclaims") and self._has_devices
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
