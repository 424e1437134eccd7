from __future__ import annotations

from collections.abc import Callable

from control_plane import Object

from .dice import HOSTNAME, ZONE, ZONES, Dice, make

API = "storage.k8s.io/v1"
DRIVER = "disk.example.com"
EBS = "ebs.csi.aws.com"
DELAYED_CLASSES = ["zonal", "zonal", "local", "pooled"]


class Storage:
    """Makes claims and volumes as pods ask for them. `objects` has all that it has made."""

    def __init__(self, dice: Dice, nodes: list[Object]) -> None:
        self._dice = dice
        self._nodes = [node["metadata"]["name"] for node in nodes]
        self._count = 0
        self.objects: list[Object] = []
        self.enabled = dice.chance(0.5)
        if self.enabled:
            self._add_classes()
            self._add_drivers()

    def volumes_for(self, namespace: str) -> Callable[[Object, bool], None]:
        """For a group of like pods: what adds volumes to the spec of one, given whether it is running."""
        dice = self._dice
        if not self.enabled or dice.chance(0.6):
            return lambda spec, is_running: None
        kinds = dice.repeat(lambda: dice.pick("bound", "bound", "delayed", "delayed", "ephemeral", "inline"), 2)
        shared = [self._source(kind, namespace) if dice.chance(0.3) else None for kind in kinds]

        def add(spec: Object, is_running: bool) -> None:
            own = ["bound" if is_running and kind == "delayed" else kind for kind in kinds]
            spec["volumes"] = [
                {"name": f"v{i}", **(shared[i] or self._source(kind, namespace))} for i, kind in enumerate(own)
            ]

        return add

    def claim_spec(self, storage_class: str) -> Object:
        size = self._dice.pick("1Gi", "5Gi", "20Gi")
        return {
            "accessModes": [self._dice.pick("ReadWriteOnce", "ReadWriteOnce", "ReadWriteOncePod")],
            "resources": {"requests": {"storage": size}},
            **({} if storage_class == "zonal" and self._dice.chance(0.3) else {"storageClassName": storage_class}),
        }

    def _name(self, prefix: str) -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def _add_classes(self) -> None:
        dice = self._dice
        delayed = {"volumeBindingMode": "WaitForFirstConsumer"}
        zones = [{"matchLabelExpressions": [{"key": ZONE, "values": ["a", *dice.some(ZONES[1:], 2)]}]}]
        default = {"annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}
        zonal = {"metadata": default, "provisioner": dice.pick(DRIVER, "kubernetes.io/aws-ebs")}
        self.objects += [
            make(API, "StorageClass", "zonal", **zonal, **delayed, **dice.maybe(0.5, allowedTopologies=zones)),
            make(API, "StorageClass", "local", provisioner="kubernetes.io/no-provisioner", **delayed),
            make(API, "StorageClass", "pooled", provisioner="pool.example.com", **delayed),
            make(API, "StorageClass", "immediate", provisioner=DRIVER),
            make(API, "CSIDriver", "pool.example.com", spec={"storageCapacity": dice.chance(0.9)}),
        ]
        for zone in dice.some(ZONES, 4):
            pool = {"storageClassName": "pooled", "nodeTopology": {"matchLabels": {ZONE: zone}}}
            sizes = {"capacity": dice.pick("4Gi", "30Gi", "1Ti"), **dice.maybe(0.3, maximumVolumeSize="5Gi")}
            self.objects.append(make(API, "CSIStorageCapacity", f"pool-{zone}", **pool, **sizes))
        for _ in range(dice.randint(0, 12)):
            self._add_volume("local", self._reach(HOSTNAME, [dice.choice(self._nodes)]), local={"path": "/mnt"})

    def _add_drivers(self) -> None:
        dice = self._dice
        for node in self._nodes[:20]:
            if not dice.uses("attach limits", 0.7):
                continue
            drivers = [
                {"name": name, "nodeID": node, "topologyKeys": [ZONE]}
                | dice.maybe(0.9, allocatable={"count": dice.randint(0, 4)})
                for name in dice.some([DRIVER, EBS], 2)
            ]
            migrated = {"annotations": {"storage.alpha.kubernetes.io/migrated-plugins": "kubernetes.io/aws-ebs"}}
            self.objects.append(
                make(API, "CSINode", node, **dice.maybe(0.7, metadata=migrated), spec={"drivers": drivers})
            )
            if dice.chance(0.15):
                source = {"persistentVolumeName": self._add_disk()["metadata"]["name"]}
                spec = {"attacher": DRIVER, "nodeName": node, "source": source}
                self.objects.append(make(API, "VolumeAttachment", self._name("attachment"), spec=spec))

    @staticmethod
    def _reach(key: str, values: list[str]) -> Object:
        term = {"matchExpressions": [{"key": key, "operator": "In", "values": values}]}
        return {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}

    def _add_volume(self, storage_class: str, reach: Object, **source: Object) -> Object:
        modes = [self._dice.pick("ReadWriteOnce", "ReadWriteOnce", "ReadWriteOncePod")]
        size = {"storage": self._dice.pick("2Gi", "5Gi", "20Gi", "50Gi")}
        spec = {"storageClassName": storage_class, "capacity": size, "accessModes": modes, **source, **reach}
        self.objects.append(make("v1", "PersistentVolume", self._name("pv"), spec=spec))
        return self.objects[-1]

    def _add_disk(self) -> Object:
        dice = self._dice
        zones = dice.some(ZONES[:3], 3)
        source = dice.pick(
            {"csi": {"driver": dice.pick(DRIVER, DRIVER, EBS), "volumeHandle": self._name("vol-")}},
            {"csi": {"driver": DRIVER, "volumeHandle": self._name("vol-")}},
            {"awsElasticBlockStore": {"volumeID": self._name("vol-")}},
        )
        volume = self._add_volume("attached", self._reach(ZONE, zones) if dice.chance(0.4) else {}, **source)
        key = dice.pick(ZONE, "failure-domain.beta.kubernetes.io/zone")
        volume["metadata"] |= dice.maybe(0.3, labels={key: "__".join(zones)})
        return volume

    def _source(self, kind: str, namespace: str) -> Object:
        dice = self._dice
        if kind == "ephemeral":
            return {"ephemeral": {"volumeClaimTemplate": {"spec": self.claim_spec(dice.choice(DELAYED_CLASSES))}}}
        if kind == "inline":
            disk, mode = dice.pick("one", "two"), dice.maybe(0.5, readOnly=True)
            return dice.pick(
                {"gcePersistentDisk": {"pdName": disk, **mode}},
                {"awsElasticBlockStore": {"volumeID": f"vol-{disk}", **mode}},
                {"iscsi": {"targetPortal": "10.0.0.9", "iqn": f"iqn.2025-01.com.example:{disk}", "lun": 0, **mode}},
                {"rbd": {"monitors": dice.some(["m1", "m2"], 2), "image": disk, **mode}},
            )
        name = self._name("claim")
        if kind == "bound":
            volume = self._add_disk()
            spec = self.claim_spec("attached") | {"accessModes": volume["spec"]["accessModes"]}
            spec |= {"resources": {"requests": volume["spec"]["capacity"]}, "volumeName": volume["metadata"]["name"]}
        else:
            spec = self.claim_spec(dice.choice(DELAYED_CLASSES) if dice.chance(0.95) else "immediate")
        if dice.chance(0.98):
            self.objects.append(make("v1", "PersistentVolumeClaim", name, namespace, spec=spec))
        return {"persistentVolumeClaim": {"claimName": name}}
