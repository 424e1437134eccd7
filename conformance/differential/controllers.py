"""Follows a run with the real controllers of claims, and compares what they make, free and evict.

All that the run's steps, workloads, scheduler and kubelets do is done to a real cluster. What its controllers of claims
do is left undone, for the real ones to do.
"""

from __future__ import annotations

import copy
import time
import uuid
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from control_plane import ControlPlane, Object, gate_flags, wait_for

from .judge import Attempt, Verdict, check_release, contrast
from .mirror import CLAIMS, admitted_device_object, collection, etcd_key, timestamp
from .trace import DEVICE_KINDS, NotComparable, Trace

MANAGER = "kube-controller-manager"
CONTROLLERS = "resourceclaim-controller,device-taint-eviction-controller,garbage-collector-controller"
PODS = "/api/v1/pods"
ENTRY = "resource.kubernetes.io/pod-claim-name"
PROTECTION = "resource.kubernetes.io/delete-protection"
PATIENCE = 10  # Seconds without a change, after which a difference counts.
QUIET = 0.4  # Seconds for which the real controllers must add nothing, once a step has settled.


@dataclass
class Divergence(Attempt):
    """`ours` and `real` are views, and `pod` says when they were taken."""

    def moment(self) -> str:
        return self.pod

    def differences(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in sorted(self.ours | self.real):
            if lines := contrast(name, self.ours.get(name, "none"), self.real.get(name, "none")):
                found.setdefault(name.partition(" ")[0], []).extend(lines)
        return found


class Diverged(Exception):
    def __init__(self, divergence: Divergence) -> None:
        self.divergence = divergence


def key_of(item: Object) -> str:
    """A claim that was made for a pod goes by that pod, as its own name is random."""
    metadata = item["metadata"]
    entry = (metadata.get("annotations") or {}).get(ENTRY)
    if item["kind"] == "ResourceClaim" and entry and metadata.get("ownerReferences"):
        return f"claim {entry} of {metadata['namespace']}/{metadata['ownerReferences'][0]['name']}"
    return f"{'pod' if item['kind'] == 'Pod' else 'claim'} {metadata['namespace']}/{metadata['name']}"


def path_of(item: Object) -> str:
    return f"{collection(item, item['metadata']['namespace'])}/{item['metadata']['name']}"


def consumers(claim: Object) -> list[str]:
    return sorted(one["name"] for one in claim.get("status", {}).get("reservedFor") or [])


def view(item: Object) -> Object:
    """What is compared of a claim or a pod."""
    status = item.get("status", {})
    if item["kind"] == "ResourceClaim":
        return {"allocated": bool(status.get("allocation")), "reservedFor": consumers(item)}
    made = sorted(one["name"] for one in status.get("resourceClaimStatuses") or [])
    return {"claims made": made, "stopping": bool(item["metadata"].get("deletionTimestamp"))}


def taints_of(item: Object) -> list[Object]:
    spec = item.get("spec", {})
    return [spec["taint"]] if "taint" in spec else [t for one in spec.get("devices", []) for t in one.get("taints", [])]


class Replay:
    """One run on an empty cluster."""

    def __init__(self, plane: ControlPlane, trace: Trace) -> None:
        self._plane = plane
        self._gates = trace.setup().gates
        self._ours: dict[str, Object] = {}  # Claims and pods, as the run has them.
        self._real: dict[str, Object] = {}  # As last read or written.
        self._pods: dict[int, str] = {}  # The keys of those that have not gone.
        self._uids: dict[str, str] = {}  # The API server's for each pod, by the run's.
        self._tainted: dict[str, tuple[int, Object]] = {}  # By key in etcd, with the run's time of writing.
        self._now = 0  # The run's, in seconds.
        self._has_begun = False
        self._when = "the start"
        self.counts: Counter[str] = Counter()

    def follow(self, kind: str, event: Object) -> None:
        match kind, event.get("kind"):
            case "store" | "drop", "ResourceClaim":
                self._follow_claim(event, kind == "drop")
            case "store", _:
                self._store(event)
            case "drop", _:
                self._tainted.pop(etcd_key(event), None)
                self._plane.write_etcd(etcd_key(event), None)
            case "pod", _:
                self._follow_pod(event)
            case "bound" | "stopping" | "gone", _:
                self._follow_fate(kind, event)
            case "start", _:
                self._start()
            case "time", _:
                self._now = event["seconds"]
                for key in self._tainted:
                    self._age_taints(key)
            case "attempt", _:
                self._when = f"an attempt of pod {event['pod']}"
                self._compare()
            case "settled", _:
                self._when = f"step {event['step']}" if event["step"] else "the start"
                self._compare()
                time.sleep(QUIET)
                self._compare()
                self.counts["settled"] += 1

    def _start(self) -> None:
        """Only now, as they would take a half-written cluster for one that needs mending."""
        self._has_begun = True
        self._plane.start_controllers(CONTROLLERS, *gate_flags(self._gates), "--vmodule=device_taint_eviction=1")
        signs = ['"Caches are synced" controller="resource_claim"', "Proceeding to collect garbage"]
        signs += ["Underlying informers have synced"] * self._gates.get("DRADeviceTaints", False)
        wait_for(lambda: all(sign in self._plane.log(MANAGER) for sign in signs), "the controllers")

    def _store(self, item: Object) -> None:
        if item["kind"] in DEVICE_KINDS:
            item = admitted_device_object(self._plane, item)
        key = etcd_key(item)
        self._tainted.pop(key, None)
        if taints_of(item):
            self._tainted[key] = self._now, item
            self._age_taints(key)
        else:
            self._plane.write_etcd(key, item)
        if item["kind"] == "ResourceClaimTemplate" and self._has_begun:
            # The controller sleeps between its tries for a pod that lacks its template.
            for pod in self._pods.values():
                self._patch(pod, "", {"metadata": {"annotations": {"example.com/woken": str(time.time())}}})

    def _age_taints(self, key: str) -> None:
        """They become as old by the real clock as they are by the run's."""
        written, item = self._tainted[key]
        for taint in taints_of(item):
            taint["timeAdded"] = timestamp(int(time.time()) - (self._now - written))
        self._plane.write_etcd(key, item)

    def _follow_pod(self, event: Object) -> None:
        pod = event["stored"]
        key, metadata = key_of(pod), pod["metadata"]
        if event["id"] in self._pods:
            self._ours[key]["status"] = pod["status"]
            return
        self._pods[event["id"]], self._ours[key] = key, copy.deepcopy(pod)
        spec = {"containers": [{"name": "c", "image": "none"}], "resourceClaims": pod["spec"].get("resourceClaims")}
        self._create(pod, {"metadata": {"name": metadata["name"]}, "spec": spec})
        self._uids[metadata["uid"]] = self._real[key]["metadata"]["uid"]
        if made := pod["status"].get("resourceClaimStatuses"):
            self._patch(key, "/status", {"status": {"resourceClaimStatuses": made}})

    def _follow_fate(self, fate: str, event: Object) -> None:
        key = self._pods[event["id"]]
        path = path_of(self._real[key])
        if fate == "bound":
            binding = {"metadata": {"name": self._real[key]["metadata"]["name"]}, "target": {"name": event["node"]}}
            self._plane.call("POST", f"{path}/binding", binding)
            return
        self._ours[key]["metadata"]["deletionTimestamp"] = timestamp(self._now)
        if event["evicted"]:
            self._compare(lambda name: name == key)
            self.counts["evictions"] += fate == "gone"
        if fate == "stopping" and not event["evicted"]:
            self._plane.call("DELETE", path)
        elif fate == "gone":
            if event["finished"]:
                self._patch(key, "/status", {"status": {"phase": "Succeeded"}})
            else:
                self._plane.call("DELETE", f"{path}?gracePeriodSeconds=0")
            del self._ours[key], self._pods[event["id"]]

    def _follow_claim(self, claim: Object, is_gone: bool) -> None:
        key, writer = key_of(claim), claim["writer"]
        before = self._ours.pop(key, None)
        if not is_gone:
            self._ours[key] = claim
        if writer == "controller":
            was_freed = before and view(before)["allocated"] and (is_gone or not view(claim)["allocated"])
            self.counts.update({"claims made": not before, "claims freed": bool(was_freed), "claims deleted": is_gone})
        elif is_gone:
            self._plane.write_etcd(etcd_key(self._real[key]), None)
        else:
            if not before:
                metadata = {name: claim["metadata"].get(name) for name in ("name", "annotations", "ownerReferences")}
                self._create(claim, {"metadata": self._with_real_uids(metadata), "spec": claim["spec"]})
            if view(claim) != view(before or {"kind": "ResourceClaim"}):
                self._write_status(key, claim)

    def _write_status(self, key: str, claim: Object) -> None:
        status = self._with_real_uids({name: claim["status"].get(name) for name in ("allocation", "reservedFor")})
        if status["allocation"]:
            self._patch(key, "", {"metadata": {"finalizers": [PROTECTION]}})
            for result in status["allocation"]["devices"]["results"]:
                if "shareID" in result:
                    result["shareID"] = str(uuid.uuid5(uuid.NAMESPACE_OID, result["shareID"]))
        self._patch(key, "/status", {"status": status})

    def _with_real_uids(self, part: Object) -> Object:
        part = copy.deepcopy(part)
        for reference in [*(part.get("ownerReferences") or []), *(part.get("reservedFor") or [])]:
            reference["uid"] = self._uids.get(reference["uid"], reference["uid"])
        return part

    def _create(self, ours: Object, body: Object) -> None:
        self._real[key_of(ours)] = self._plane.call("POST", collection(ours, ours["metadata"]["namespace"]), body)

    def _patch(self, key: str, subresource: str, patch: Object) -> None:
        self._plane.call("PATCH", path_of(self._real[key]) + subresource, patch)

    def _read(self) -> Object:
        items: list[Object] = []
        for path, kind in (CLAIMS, "ResourceClaim"), (PODS, "Pod"):
            listed = self._plane.call("GET", path)
            items += [{"apiVersion": listed["apiVersion"], "kind": kind, **item} for item in listed["items"]]
        views: Object = {}
        for item in items:
            if item["status"].get("phase") != "Succeeded":
                self._real[key := key_of(item)] = item
                views[key] = "two or more" if key in views else view(item)
        return views

    def _compare(self, counts: Callable[[str], bool] = bool) -> None:
        """Waits until the real cluster is as the run's, in the objects whose keys count."""
        ours = {key: view(item) for key, item in self._ours.items() if counts(key)}
        last, since = None, 0.0
        while (real := {key: one for key, one in self._read().items() if counts(key)}) != ours:
            if real != last:
                last, since = real, time.monotonic()
            elif time.monotonic() - since > PATIENCE:
                raise Diverged(Divergence(self._when, 0, ours, real))
            time.sleep(0.05)


class ControllerJudge:
    """One control plane, for any number of runs."""

    def __init__(self) -> None:
        self._plane = ControlPlane()
        self.version = str(self._plane.call("GET", "/version")["gitVersion"]).removeprefix("v")

    def close(self) -> None:
        self._plane.close()

    def judge(self, trace: Trace) -> Verdict:
        check_release(trace, self.version)
        setup = trace.setup()
        if not setup.has_devices:
            raise NotComparable("the scenario has nothing to compare: it has no devices and no claims")
        self._plane.stop(MANAGER)
        for kind in ("Pod", *DEVICE_KINDS):
            self._plane.erase_folder(etcd_key({"kind": kind, "metadata": {"name": ""}}))
        self._plane.set_features(setup.gates, setup.versions)
        replay = Replay(self._plane, trace)
        try:
            for kind, event in trace.events:
                replay.follow(kind, event)
        except Diverged as diverged:
            return Verdict(mismatch=diverged.divergence, deeds=replay.counts)
        return Verdict(deeds=replay.counts)

    def glance(self, trace: Trace, pod: str) -> Attempt | None:
        """It has no quick way."""
        return None
