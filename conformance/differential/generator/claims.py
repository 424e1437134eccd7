"""What pods ask of devices, and what some hold from the start."""

from __future__ import annotations

from control_plane import Object

from .devices import (
    ADMIN,
    ALTERNATIVES,
    BUS,
    CAPACITY,
    DEVICE_TAINT_KEYS,
    DRIVERS,
    EXTENDED,
    MODELS,
    RESOURCE_V1,
    TAINTS,
    Devices,
    attribute,
    selectors,
)
from .dice import GPU, HOSTNAME, Dice, make
from .pod_spec import REQUIRED

PROTECTION = "resource.kubernetes.io/delete-protection"
# The devices that one claim asks for by count. A search that fails tries all their permutations.
MOST = 3


def tolerates_eviction(spec: Object) -> bool:
    options = (
        one for request in spec["devices"]["requests"] for one in request.get("firstAvailable") or [request["exactly"]]
    )
    return any(toleration.get("effect") != "NoSchedule" for one in options for toleration in one.get("tolerations", []))


class Claims:
    def __init__(self, dice: Dice, devices: Devices) -> None:
        self._dice = dice
        self._devices = devices
        self.templates = [
            make(RESOURCE_V1, "ResourceClaimTemplate", f"t{i}", spec={"spec": self._spec()})
            for i in range(dice.randint(3, 8))
        ]
        self.shared = [
            make(RESOURCE_V1, "ResourceClaim", f"c{i}", spec=self._spec()) for i in range(dice.randint(1, 5))
        ]

    def add_to(self, spec: Object, is_replaced: bool) -> None:
        """Makes a pod's spec ask for devices. A pod that a workload replaces gets none that would evict it for ever."""
        dice = self._dice
        count = dice.pick(1, 1, 1, 1, 1, 1, 2)
        if self._devices.wants(EXTENDED, 0.25):
            count = dice.pick(0, 0, 1)
            for container in dice.some(spec["containers"] + spec.get("initContainers", []), 2):
                name = dice.pick(GPU, GPU, GPU, "deviceclass.resource.kubernetes.io/nic")
                container.setdefault("resources", {}).setdefault("limits", {})[name] = dice.pick("1", "1", "2")
        may_loop = is_replaced and self._devices.gates.get(TAINTS, False)
        templates = [one for one in self.templates if not (may_loop and tolerates_eviction(one["spec"]["spec"]))]
        shared = [] if may_loop else dice.some(self.shared, 2)
        entries = []
        for _ in range(count):
            if shared and dice.uses("shared claims", 0.15):
                entries.append({"resourceClaimName": shared.pop()["metadata"]["name"]})
            elif templates:
                entries.append({"resourceClaimTemplateName": dice.choice(templates)["metadata"]["name"]})
        if entries:
            spec["resourceClaims"] = [{"name": f"d{i}", **entry} for i, entry in enumerate(entries)]
            spec["containers"][0].setdefault("resources", {})["claims"] = [{"name": "d0"}]

    def held(self) -> list[Object]:
        """Claims that are allocated already, and their pods, as a dump has them. Some are reserved for no pod."""
        dice = self._dice
        local = [one["spec"] for one in self._devices.slices if "nodeName" in one["spec"]]
        objects: list[Object] = []
        for i, spec in enumerate(dice.some(local, 4)):
            name, uid = f"holder-{i}", f"00000000-0000-4000-8000-{i:012}"
            claim = self._allocated(f"held-{i}", spec)
            objects.append(claim)
            entry = {"name": "d0", "resourceClaimName": f"held-{i}"}
            status: Object = {"phase": dice.pick("Running", "Running", "Running", "Succeeded")}
            fate = dice.pick("shared", "shared", "generated", "generated", "unreserved", "unreserved")
            if fate == "generated":
                owner = {"apiVersion": "v1", "kind": "Pod", "name": name, "uid": uid, "controller": True}
                annotations = {"resource.kubernetes.io/pod-claim-name": "d0"}
                claim["metadata"] |= {"ownerReferences": [owner], "annotations": annotations}
                status["resourceClaimStatuses"] = [entry]
                entry = {"name": "d0", "resourceClaimTemplateName": "t0"}
            else:
                self.shared.append(claim)
            if fate != "unreserved":
                claim["status"]["reservedFor"] = [{"resource": "pods", "name": name, "uid": uid}]
            pod: Object = {"containers": [{"name": "c0", "image": "app:1"}], "resourceClaims": [entry]}
            if fate in ("shared", "generated"):
                metadata = {"uid": uid, "labels": {"group": "holders"}}
                pod["nodeName"] = spec["nodeName"]
                objects.append(make("v1", "Pod", name, metadata=metadata, spec=pod, status=status))
            elif dice.chance(0.7):  # It can run only if the claim is allocated anew.
                elsewhere = {"matchExpressions": [{"key": HOSTNAME, "operator": "NotIn", "values": [spec["nodeName"]]}]}
                pod["affinity"] = {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [elsewhere]}}}
                objects.append(make("v1", "Pod", f"heir-{i}", spec=pod))
        return objects

    def _allocated(self, name: str, slice_spec: Object) -> Object:
        dice, driver = self._dice, slice_spec["driver"]
        tolerations = self._tolerations()
        request = {"deviceClassName": driver.partition(".")[0], "allocationMode": "ExactCount", "count": 1}
        device = dice.choice(slice_spec["devices"])["name"]
        result = {"request": "r0", "driver": driver, "pool": slice_spec["pool"]["name"], "device": device}
        if self._devices.gates.get(TAINTS):
            request, result = request | tolerations, result | tolerations
        on_node = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [slice_spec["nodeName"]]}]}
        return make(
            RESOURCE_V1,
            "ResourceClaim",
            name,
            metadata={"uid": f"uid-of-{name}", "finalizers": [PROTECTION]},
            spec={"devices": {"requests": [{"name": "r0", "exactly": request}]}},
            status={"allocation": {"devices": {"results": [result]}, "nodeSelector": {"nodeSelectorTerms": [on_node]}}},
        )

    def _spec(self) -> Object:
        dice = self._dice
        if dice.chance(0.35):  # It keeps the devices changing hands.
            return {"devices": {"requests": [{"name": "r0", "exactly": {"deviceClassName": "gpu"}}]}}
        count = dice.pick(1, 1, 1, 1, 1, 2, 2, 3)
        requests = [self._request(f"r{i}", MOST + 1 - count) for i in range(count)]
        names = [one["name"] for one in requests]
        names += [f"{one['name']}/{sub['name']}" for one in requests for sub in one.get("firstAvailable", [])]
        constraints = []
        for name in dice.some([BUS, BUS, f"{DRIVERS['gpu']}/numa", f"{DRIVERS['gpu']}/model"], 2):
            if dice.uses("constraints", 0.25 if count > 1 else 0.1):
                is_distinct = self._devices.gates.get(CAPACITY) and dice.chance(0.3)
                constraint = {"distinctAttribute" if is_distinct else "matchAttribute": name}
                constraints.append(constraint | dice.maybe(0.4, requests=dice.some(names, 2)))
        return {"devices": {"requests": requests, **({"constraints": constraints} if constraints else {})}}

    def _request(self, name: str, most: int) -> Object:
        dice, devices = self._dice, self._devices
        if devices.gates.get(ALTERNATIVES, True) and dice.uses("alternatives", 0.3):
            options = [{"name": f"s{i}", **self._exactly(most)} for i in range(dice.randint(2, 3))]
            return {"name": name, "firstAvailable": options}
        admin = {"adminAccess": True} if devices.wants(ADMIN, 0.3) and dice.uses("admin access", 0.3) else {}
        return {"name": name, "exactly": self._exactly(most) | admin}

    def _exactly(self, most: int) -> Object:
        dice, devices = self._dice, self._devices
        kinds = sorted({one["spec"]["driver"].partition(".")[0] for one in devices.slices})
        kind = dice.pick("gpu", dice.choice(kinds))
        name = dice.pick("gpu", "gpu", "large") if kind == "gpu" else kind
        if devices.is_troubled and dice.uses("odd classes", 0.06):
            name = dice.pick("absent", "absent" if devices.orderly else "any")
        request: Object = {"deviceClassName": name}
        if dice.uses("all", 0.08) and (devices.orderly or devices.least_in_slice == 1):
            request["allocationMode"] = "All"
        elif dice.chance(0.4):
            request["count"] = dice.randint(1, most)
        if name != "any" and dice.uses("selectors", 0.3):
            request["selectors"] = selectors(*dice.repeat(lambda: self._expression(kind), dice.pick(1, 1, 2)))
        if devices.wants(CAPACITY, 0.35):
            amount = dice.pick("4Gi", "12Gi", "30Gi") if kind == "gpu" else dice.pick("500M", "2G", "5G", "10G")
            request["capacity"] = {"requests": {"memory" if kind == "gpu" else "bandwidth": amount}}
        return request | self._tolerations()

    def _tolerations(self) -> Object:
        dice = self._dice
        if not self._devices.wants(TAINTS, 0.4):
            return {}
        toleration = {"key": dice.choice(DEVICE_TAINT_KEYS), **dice.pick({"operator": "Exists"}, {"value": "x"})}
        for_a_while: Object = {"effect": "NoExecute", "tolerationSeconds": dice.pick(0, 3000)}
        effect: Object = dice.pick(
            {}, {"effect": "NoSchedule"}, {"effect": "NoSchedule"}, {"effect": "NoExecute"}, for_a_while
        )
        return {"tolerations": [dice.pick(toleration, {"operator": "Exists"}) | effect]}

    def _expression(self, kind: str) -> str:
        dice = self._dice
        domain = f"device.attributes['{DRIVERS[kind]}']"
        clauses = [f"{domain}.index {dice.pick('<', '>=', '!=')} {dice.randint(1, 3)}", f"{domain}.index % 2 == 0"]
        if kind == "gpu":
            memory = f"device.capacity['{DRIVERS[kind]}'].memory"
            clauses += [
                f"{domain}.model {dice.pick('==', '!=')} '{dice.choice(list(MODELS))}'",
                f"{domain}.model in {dice.sample(list(MODELS), 2)}",
                f"{domain}.model.matches('^(sm|l)a')",
                f"{memory}.compareTo(quantity('{dice.pick('30Gi', '40Gi', '80G')}')) >= 0",
                f"{domain}.firmware.isGreaterThan(semver('1.9.0'))",
                f"has({domain}.ecc) && {domain}.ecc",
                f"{domain}.?numa.orValue(0) == {dice.randint(0, 1)}",
                f"cel.bind(gpu, {domain}, gpu.index == 0 || gpu.model.startsWith('m'))",
            ]
        else:
            clauses += [f"{domain}.fast"] * 2
        if kind == "gpu" and self._devices.is_troubled and dice.uses("failing selectors", 0.15):
            return attribute(kind, "ecc")  # Not every device has it.
        return dice.pick(" && ", " || ").join(dice.some(clauses, dice.pick(1, 1, 2)))
