"""Disks that attach to one node, and claims that must be provisioned."""

from __future__ import annotations

from control_plane import Object
from differential.generator.dice import HOSTNAME, ZONE

from . import rollouts
from .draft import Draft, Variant
from .manifests import RECREATE, bump_image, claim_spec, make, mount, put, rolling

CLASS = "standard"
DRIVER = "disk.csi.example.com"
MODES = ("WaitForFirstConsumer", "Immediate")


def disk_class(draft: Draft, mode: str = MODES[0], attaches: bool = True, **fields: object) -> Object:
    draft.drivers.append(DRIVER)
    storage_class = make("StorageClass", CLASS, provisioner=DRIVER, volumeBindingMode=mode) | fields
    draft.plan.cluster += [make("CSIDriver", DRIVER, spec={"attachRequired": attaches}), storage_class]
    return storage_class


def one_disk(draft: Draft, mode: str = "ReadWriteOnce", strategy: Object | None = None, attaches: bool = True) -> None:
    """A Deployment of one replica with a claim, which the change rolls."""
    disk_class(draft, attaches=attaches)
    draft.replicas = 1
    draft.both(make("PersistentVolumeClaim", "data", draft.namespace, spec=claim_spec(CLASS, mode)))
    draft.existing(shape=lambda item: mount(item, {"persistentVolumeClaim": {"claimName": "data"}}))
    for item in (draft.old, draft.new):
        put(item, "spec.strategy", strategy)
    bump_image(draft.new)
    draft.needs(draft.now, draft.pods(2))


def room_elsewhere(draft: Draft, zone: str = "a") -> None:
    draft.pool("old", [draft.replicas])
    draft.pool("spare", [draft.replicas + 1], late=True, zone=zone)


def strategy(draft: Draft) -> None:
    one_disk(draft, strategy=None if draft.short() else draft.dice.pick(RECREATE, rolling(0, 1), rolling(1, 1)))
    room_elsewhere(draft)


def same_node(draft: Draft) -> None:
    one_disk(draft)
    if draft.short():
        room_elsewhere(draft, draft.dice.pick("a", "b"))
    else:
        draft.pool("old", [2])


def shared(draft: Draft) -> None:
    one_disk(draft, "ReadWriteOnce" if draft.short() else "ReadWriteMany")
    room_elsewhere(draft)


def unattached(draft: Draft) -> None:
    one_disk(draft, attaches=draft.short())
    room_elsewhere(draft)


def second_replica(draft: Draft) -> None:
    same_node(draft)
    draft.new["spec"] |= {"replicas": 2, "template": draft.old["spec"]["template"]}


def one_pod(draft: Draft) -> None:
    one_disk(draft, "ReadWriteOncePod", None if draft.short() else RECREATE)
    draft.pool("old", [2])


def moved_with_disks(draft: Draft) -> None:
    """Each pod of a StatefulSet takes its disk to another pool, if that is in the disk's zone."""
    disk_class(draft)
    draft.replicas = 2
    draft.existing("StatefulSet", lambda item: mount(item, template=claim_spec(CLASS)))
    put(draft.new, "spec.template.spec.nodeSelector", {"pool": "spare"})
    room_elsewhere(draft, "b" if draft.short() else "a")


def ephemeral(draft: Draft) -> None:
    """Each pod has a claim of its own, so no disk is in the way."""
    disk_class(draft)
    draft.replicas = 1
    rollouts.surge(draft)
    for item in (draft.old, draft.new):
        mount(item, {"ephemeral": {"volumeClaimTemplate": {"spec": claim_spec(CLASS)}}})
    draft.pool("old", [1])
    draft.pool("spare", [draft.limit(0, 1, 1)], late=True)


def claiming(draft: Draft, storage_class: str | None = CLASS) -> None:
    """A new workload that needs new volumes."""
    if draft.dice.chance(0.3):
        draft.replicas = 1
        draft.fresh()
        mount(draft.new, {"persistentVolumeClaim": {"claimName": "data"}})
        draft.plan.change.append(make("PersistentVolumeClaim", "data", draft.namespace, spec=claim_spec(storage_class)))
    else:
        draft.replicas = draft.dice.randint(2, 3)
        draft.fresh("StatefulSet", podManagementPolicy=draft.dice.pick("OrderedReady", "Parallel"))
        mount(draft.new, template=claim_spec(storage_class))


def provisioned(draft: Draft) -> None:
    disk_class(draft, draft.dice.choice(MODES))
    claiming(draft)


def allowed_zone(draft: Draft) -> None:
    only_b = [{"matchLabelExpressions": [{"key": ZONE, "values": ["b"]}]}]
    disk_class(draft, draft.dice.choice(MODES), allowedTopologies=only_b)
    claiming(draft)
    draft.pool("wide", [5], zone="a")
    draft.pool("narrow", [draft.limit(0, draft.replicas, 1)], zone="b")


def absent_provisioner(draft: Draft) -> None:
    storage_class = disk_class(draft, draft.dice.choice(MODES))
    if draft.short():
        storage_class["provisioner"] = "files.csi.example.com"
    claiming(draft)


def default_class(draft: Draft) -> None:
    is_default = str(not draft.short()).lower()
    put(disk_class(draft), "metadata.annotations", {"storageclass.kubernetes.io/is-default-class": is_default})
    claiming(draft, None)


def unknown_class(draft: Draft) -> None:
    disk_class(draft, draft.dice.choice(MODES))
    claiming(draft, "premium" if draft.short() else CLASS)


def class_in_change(draft: Draft) -> None:
    storage_class = disk_class(draft, draft.dice.choice(MODES))
    draft.plan.cluster.remove(storage_class)
    draft.plan.change.append(storage_class)
    claiming(draft)


def static(draft: Draft) -> None:
    manual = {"provisioner": "kubernetes.io/no-provisioner", "volumeBindingMode": draft.dice.choice(MODES)}
    draft.plan.cluster.append(make("StorageClass", CLASS, **manual))
    claiming(draft)
    draft.pool("general", [draft.replicas])
    on_node = {"matchExpressions": [{"key": HOSTNAME, "operator": "In", "values": ["general-1"]}]}
    for number in range(draft.replicas):
        spec = {
            "capacity": {"storage": "9Gi" if number == 0 and draft.short() else "10Gi"},
            "accessModes": ["ReadWriteOnce"],
            "storageClassName": CLASS,
            "local": {"path": f"/mnt/{number}"},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [on_node]}},
        }
        draft.plan.cluster.append(make("PersistentVolume", f"local-{number}", spec=spec))


ATTACHMENT: list[Variant] = [
    strategy,
    same_node,
    shared,
    moved_with_disks,
    second_replica,
    one_pod,
    unattached,
    ephemeral,
]
PROVISIONING: list[Variant] = [
    provisioned,
    absent_provisioner,
    allowed_zone,
    static,
    default_class,
    unknown_class,
    class_in_change,
]
