"""Stands in for the provisioner and the attacher of every CSIDriver."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from control_plane import ControlPlane, Object, Refused

from .store import Store, path_of

ZONE = "topology.kubernetes.io/zone"
SELECTED_NODE = "volume.kubernetes.io/selected-node"
PROVISIONER = "volume.kubernetes.io/storage-provisioner"


class Disks:
    def __init__(self, plane: ControlPlane, store: Store) -> None:
        self._plane = plane
        self._store = store

    def act(self) -> None:
        for claim in self._store.all("PersistentVolumeClaim"):
            asked = PROVISIONER in claim["metadata"].get("annotations", {})
            if asked and self.is_due(claim) and not self._store.find("PersistentVolume", volume_name(claim)):
                with contextlib.suppress(Refused):
                    self._plane.call("POST", "/api/v1/persistentvolumes?fieldManager=provisioner", self._volume(claim))
        for attachment in self._store.all("VolumeAttachment"):
            if not attachment["status"]["attached"]:
                with contextlib.suppress(Refused):
                    path = f"{path_of(attachment)}/status?fieldManager=attacher"
                    self._plane.call("PATCH", path, {"status": {"attached": True}})

    def is_due(self, claim: Object) -> bool:
        """Whether the claim is not bound yet, and a provisioner will serve it now."""
        return self._is_asking(claim) and bool(self._driver(claim))

    def waits_in_vain(self, pod: Object) -> bool:
        """Whether the scheduler has chosen a node, and waits for a provisioner that is not there."""
        return any(
            is_placed(claim) and self._is_asking(claim) and not self._driver(claim) for claim in self._claims(pod)
        )

    def to_attach(self, pod: Object) -> set[str]:
        """The pod's volumes that need attaching, as a node's status names them."""
        names = set()
        for claim in self._claims(pod):
            volume = self._store.find("PersistentVolume", claim["spec"].get("volumeName"))
            if not volume:
                names.add(f"the volume of {claim['metadata']['name']}")
            elif (csi := volume["spec"].get("csi")) and self._needs_attaching(csi["driver"]):
                names.add(f"kubernetes.io/csi/{csi['driver']}^{csi['volumeHandle']}")
        return names

    def are_taken(self, pod: Object) -> bool:
        """Whether the attach controller has refused the pod a disk that a pod on another node still uses."""
        elsewhere = [
            other
            for other in self._store.all("Pod")
            if other["status"]["phase"] == "Running" and other["spec"]["nodeName"] != pod["spec"]["nodeName"]
        ]
        if not any(self.to_attach(other) & self.to_attach(pod) for other in elsewhere):
            return False
        refusals = f"reason=FailedAttachVolume,involvedObject.uid={pod['metadata']['uid']}"
        return bool(self._plane.call("GET", f"/api/v1/events?fieldSelector={refusals}")["items"])

    def _claims(self, pod: Object) -> Iterator[Object]:
        for volume in pod["spec"].get("volumes", []):
            name = volume.get("persistentVolumeClaim", {}).get("claimName")
            if "ephemeral" in volume:
                name = f"{pod['metadata']['name']}-{volume['name']}"
            if name and (claim := self._store.find("PersistentVolumeClaim", name, pod["metadata"]["namespace"])):
                yield claim

    def _class(self, claim: Object) -> Object:
        return self._store.find("StorageClass", claim["spec"].get("storageClassName"))

    def _driver(self, claim: Object) -> Object:
        return self._store.find("CSIDriver", self._class(claim).get("provisioner"))

    def _needs_attaching(self, driver: str) -> bool:
        return bool(self._store.find("CSIDriver", driver).get("spec", {}).get("attachRequired", True))

    def _is_asking(self, claim: Object) -> bool:
        immediate = self._class(claim).get("volumeBindingMode") == "Immediate"
        return claim["status"]["phase"] == "Pending" and (immediate or is_placed(claim))

    def _volume(self, claim: Object) -> Object:
        """A volume that is attached lies in one zone. Any other can be reached from all."""
        metadata, spec, driver = claim["metadata"], claim["spec"], self._class(claim)["provisioner"]
        volume = {
            "capacity": spec["resources"]["requests"],
            "accessModes": spec["accessModes"],
            "storageClassName": spec["storageClassName"],
            "persistentVolumeReclaimPolicy": "Delete",
            "csi": {"driver": driver, "volumeHandle": volume_name(claim)},
            "claimRef": {key: metadata[key] for key in ("namespace", "name", "uid")},
        }
        if self._needs_attaching(driver):
            in_zone = {"key": ZONE, "operator": "In", "values": [self._zone(claim)]}
            volume["nodeAffinity"] = {"required": {"nodeSelectorTerms": [{"matchExpressions": [in_zone]}]}}
        annotations = {"pv.kubernetes.io/provisioned-by": driver}
        return {"metadata": {"name": volume_name(claim), "annotations": annotations}, "spec": volume}

    def _zone(self, claim: Object) -> str:
        if node := self._store.find("Node", claim["metadata"]["annotations"].get(SELECTED_NODE)):
            return str(node["metadata"]["labels"].get(ZONE))
        terms = self._class(claim).get("allowedTopologies", [])
        allowed = [zone for term in terms for rule in term["matchLabelExpressions"] for zone in rule["values"]]
        return str(min(allowed or [node["metadata"]["labels"].get(ZONE, "") for node in self._store.all("Node")]))


def is_placed(claim: Object) -> bool:
    return SELECTED_NODE in claim["metadata"].get("annotations", {})


def volume_name(claim: Object) -> str:
    return f"pvc-{claim['metadata']['uid']}"
