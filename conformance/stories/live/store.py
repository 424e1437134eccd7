"""What a cluster holds. etcd says what has changed, so no view is stale and no watch is needed."""

from __future__ import annotations

import base64

from control_plane import ControlPlane, Object

API_VERSIONS = {
    kind: version
    for version, kinds in {
        "v1": "Pod Node PersistentVolume PersistentVolumeClaim ResourceQuota",
        "apps/v1": "Deployment ReplicaSet StatefulSet DaemonSet",
        "batch/v1": "Job",
        "autoscaling/v2": "HorizontalPodAutoscaler",
        "storage.k8s.io/v1": "StorageClass CSIDriver VolumeAttachment",
    }.items()
    for kind in kinds.split()
}
CHATTER = {"events", "leases"}  # These change in a cluster at rest.
MOST_IN_A_TRANSACTION = 128


def plural(kind: str) -> str:
    return kind.lower() + ("es" if kind.endswith("s") else "s")


def collection(api_version: str, kind: str, namespace: str | None = None) -> str:
    root = "/api/v1" if api_version == "v1" else f"/apis/{api_version}"
    return f"{root}/namespaces/{namespace}/{plural(kind)}" if namespace else f"{root}/{plural(kind)}"


def path_of(item: Object) -> str:
    metadata = item["metadata"]
    return f"{collection(item['apiVersion'], item['kind'], metadata.get('namespace'))}/{metadata['name']}"


def condition(item: Object, name: str) -> Object:
    return next((one for one in item.get("status", {}).get("conditions", []) if one["type"] == name), {})


def holds(item: Object, name: str) -> bool:
    return condition(item, name).get("status") == "True"


def encoded(key: str) -> str:
    return base64.b64encode(key.encode()).decode()


class Store:
    def __init__(self, plane: ControlPlane) -> None:
        self._plane = plane
        self._revision = ""
        self._folders: dict[str, dict[str, str]] = {}  # The revision of each key, by its folder.
        self._lists: dict[str, tuple[dict[str, str], list[Object]]] = {}  # By kind, with the keys that were listed.
        self._kept: set[str] = set()

    def refresh(self) -> bool:
        """Whether an object has changed since the last call."""
        revision = self._plane.call_etcd("range", {"key": encoded("/")})["header"]["revision"]
        if revision == self._revision:
            return False
        self._revision, before, self._folders = revision, self._folders, {}
        for key, changed in self._keys().items():
            if (folder := key.split("/")[2]) not in CHATTER:
                self._folders.setdefault(folder, {})[key] = changed
        return self._folders != before

    def all(self, kind: str) -> list[Object]:
        """At least as new as the last `refresh`. Do not change them."""
        keys = self._folders.get("minions" if kind == "Node" else plural(kind))
        if not keys:
            return []
        if kind not in self._lists or self._lists[kind][0] != keys:
            items = self._plane.call("GET", collection(API_VERSIONS[kind], kind))["items"]
            self._lists[kind] = keys, [{"apiVersion": API_VERSIONS[kind], "kind": kind, **item} for item in items]
        return self._lists[kind][1]

    def find(self, kind: str, name: str | None, namespace: str | None = None) -> Object:
        """Empty if there is none."""
        for item in self.all(kind):
            if (item["metadata"]["name"], item["metadata"].get("namespace")) == (name, namespace):
                return item
        return {}

    def owned(self, kind: str, owner: Object) -> list[Object]:
        uid = owner["metadata"]["uid"]
        return [
            item
            for item in self.all(kind)
            if any(reference["uid"] == uid for reference in item["metadata"].get("ownerReferences", []))
        ]

    def keep(self) -> None:
        """Has `erase` spare all that is there now."""
        self._kept = set(self._keys())

    def erase(self) -> bool:
        """Erases objects whatever their finalizers. Returns whether there were any, other than events and leases."""
        keys = self._keys().keys() - self._kept
        deletions = [{"request_delete_range": {"key": encoded(key)}} for key in keys]
        for first in range(0, len(deletions), MOST_IN_A_TRANSACTION):
            self._plane.call_etcd("txn", {"success": deletions[first : first + MOST_IN_A_TRANSACTION]})
        return any(key.split("/")[2] not in CHATTER for key in keys)

    def _keys(self) -> dict[str, str]:
        everything = {"key": encoded("/registry/"), "range_end": encoded("/registry0"), "keys_only": True}
        found = self._plane.call_etcd("range", everything)["kvs"]
        return {base64.b64decode(one["key"]).decode(): one["mod_revision"] for one in found}
