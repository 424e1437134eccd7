"""What drivers publish, and what administrators say of it."""

from __future__ import annotations

import copy
from typing import Any

from control_plane import Object

from .dice import GPU, ZONE, Dice, make

RESOURCE_V1 = "resource.k8s.io/v1"
DRIVERS = {kind: f"{kind}.example.com" for kind in ("gpu", "nic", "fpga")}
MODELS = {"small": "24Gi", "medium": "40Gi", "large": "80Gi"}
BUS = "resource.kubernetes.io/pcieRoot"
DEVICE_TAINT_KEYS = ["hot", "example.com/worn"]

PARTITIONS = "DRAPartitionableDevices"
CAPACITY = "DRAConsumableCapacity"
TAINTS = "DRADeviceTaints"
EXTENDED = "DRAExtendedResource"
BINDING = "DRADeviceBindingConditions"
ALPHA_GATES = [PARTITIONS, CAPACITY, TAINTS, EXTENDED, BINDING]
ADMIN = "DRAAdminAccess"
ALTERNATIVES = "DRAPrioritizedList"
GATE_SETS: list[dict[str, bool]] = [
    *[{}] * 6,
    {ADMIN: False},
    {ALTERNATIVES: False},
    *({gate: True for bit, gate in enumerate(ALPHA_GATES) if bits >> bit & 1} for bits in range(32)),
]


def gates_of(seed: int) -> dict[str, bool]:
    """Four seeds in a row share a set, as the API server must restart for another. 160 seeds have all sets."""
    return GATE_SETS[seed // 4 % len(GATE_SETS)]


def selectors(*expressions: str) -> list[Object]:
    return [{"cel": {"expression": one}} for one in expressions]


def attribute(kind: str, name: str) -> str:
    return f"device.attributes['{DRIVERS[kind]}'].{name}"


def attributes(values: dict[str, Any]) -> Object:
    types = {bool: "bool", int: "int", str: "string"}
    return {key: {"version" if key == "firmware" else types[type(value)]: value} for key, value in values.items()}


def amounts(**values: object) -> Object:
    return {key: {"value": str(value)} for key, value in values.items()}


class Devices:
    def __init__(self, dice: Dice, nodes: list[Object], gates: dict[str, bool]) -> None:
        self._dice = dice
        self.gates = gates
        # No node then reaches two slices of one driver, so that no choice of devices hangs on their order.
        self.orderly = len(nodes) > 8 or dice.chance(0.5)
        # With this gate, kube-scheduler 1.34 crashes on a request for more devices than one of the slices has.
        self.least_in_slice = 3 if gates.get(CAPACITY) else 1
        # Only then are objects at fault, as each fault fails most attempts.
        self.is_troubled = dice.chance(0.25)
        self.slices: list[Object] = []
        names = [node["metadata"]["name"] for node in nodes]
        for name in dice.sample(names, min(len(names), 24)):
            self._equip(name)
        self._attach(names)
        dice.shuffle(self.slices)
        self.classes = self._classes()

    def wants(self, gate: str, probability: float) -> bool:
        """Whether to write a field of this gate. Now and then the gate is off, and the API server drops the field."""
        is_on = self.gates.get(gate, gate not in ALPHA_GATES)
        return self._dice.chance(probability if is_on else probability / 10)

    def count(self) -> int:
        return sum(len(one["spec"]["devices"]) for one in self.slices)

    def taint_rule(self, name: str) -> Object:
        dice = self._dice
        spec = dice.choice(self.slices)["spec"]
        device = dice.choice(spec["devices"])["name"]
        selector = dice.pick(
            {"driver": spec["driver"], "pool": spec["pool"]["name"], "device": device},
            {"driver": spec["driver"], "pool": spec["pool"]["name"]},
            {"pool": spec["pool"]["name"]},
            {"driver": spec["driver"]},
            {"device": device},
            {"deviceClassName": dice.pick("large", "nic", "absent"), "pool": spec["pool"]["name"]},
            {"selectors": selectors(f"{attribute('gpu', 'index')} == {dice.randint(0, 3)}")},
        )
        rule = {
            "taint": self._taint() | dice.maybe(0.6, effect="NoExecute"),
            **dice.maybe(0.95, deviceSelector=selector),
        }
        return make("resource.k8s.io/v1alpha3", "DeviceTaintRule", name, spec=rule)

    def republished(self) -> list[Object]:
        """A pool's next generation, in which a device is new, gone, tainted or mended."""
        dice = self._dice
        one = dice.choice(self.slices)["spec"]
        pool = [s for s in self.slices if (s["spec"]["driver"], s["spec"]["pool"]) == (one["driver"], one["pool"])]
        for item in pool:
            item["spec"]["pool"] = one["pool"] | {"generation": item["spec"]["pool"]["generation"] + 1}
        devices = one["devices"]
        if self.wants(TAINTS, 0.6):
            for device in dice.some(devices, 2):
                device["taints"] = [] if device.get("taints") else [self._taint()]
        elif len(devices) > self.least_in_slice and dice.chance(0.4):
            devices.remove(dice.choice(devices))
        else:
            devices.append(copy.deepcopy(devices[0]) | {"name": f"added-{dice.randrange(10**6)}"})
        return copy.deepcopy(pool)

    def _classes(self) -> list[Object]:
        dice = self._dice
        specs = {kind: {"selectors": selectors(f"device.driver == '{driver}'")} for kind, driver in DRIVERS.items()}
        is_gpu, is_large = f"device.driver == '{DRIVERS['gpu']}'", f"{attribute('gpu', 'model')} != 'small'"
        specs["large"] = {"selectors": dice.pick(selectors(is_gpu, is_large), selectors(f"{is_gpu} && {is_large}"))}
        specs["any"] = {}
        named: dict[str, Object] = {dice.pick("gpu", "gpu", "large"): {"extendedResourceName": GPU}}
        if not self.wants(EXTENDED, 0.9):
            named = {}
        return [make(RESOURCE_V1, "DeviceClass", name, spec=spec | named.get(name, {})) for name, spec in specs.items()]

    def _equip(self, node: str) -> None:
        dice, local = self._dice, {"nodeName": node}
        if self.wants(PARTITIONS, 0.6):
            self._publish("gpu", node, local, *self._partitioned())
        elif not self.slices or dice.chance(0.85):
            self._publish("gpu", node, local, self._gpus(dice.pick(1, 2, 4, 4, 6, 6)))
            if not self.orderly and dice.chance(0.2):
                self._publish("gpu", f"{node}-spare", local, self._gpus(1))
        if dice.uses("nics", 0.6):
            self._publish("nic", node, local, self._plain("nic", dice.randint(1, 3)))

    def _attach(self, nodes: list[str]) -> None:
        """Pools that several nodes reach over the network."""
        dice = self._dice

        def reach() -> Object:
            term = dice.pick(dice.node_term(), {"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["a"]}]})
            return {"nodeSelector": {"nodeSelectorTerms": [term]}} if dice.chance(0.7) else {"allNodes": True}

        if dice.chance(0.6):
            devices, where = self._plain("fpga", dice.randint(2, 5)), reach()
            if self.gates.get(PARTITIONS) and dice.chance(0.5):
                where = {"perDeviceNodeSelection": True}
                devices = [one | dice.pick(reach(), {"nodeName": dice.choice(nodes)}) for one in devices]
            self._publish("fpga", "fabric", where, devices)
        if not self.orderly and dice.chance(0.4):
            self._publish("gpu", "fabric", reach(), self._gpus(dice.randint(1, 3)))

    def _publish(
        self, kind: str, name: str, where: Object, devices: list[Object], shared: Object | None = None
    ) -> None:
        dice = self._dice
        parts = [devices]
        if not self.orderly and not shared and len(devices) >= 2 * self.least_in_slice and dice.chance(0.3):
            parts = [devices[: len(devices) // 2], devices[len(devices) // 2 :]]
            if self.is_troubled and dice.uses("duplicate devices", 0.15):
                parts[1][0]["name"] = parts[0][0]["name"]
        count = len(parts) + (self.is_troubled and dice.uses("incomplete pools", 0.1))
        pool = {"name": name, "generation": dice.randint(2, 3), "resourceSliceCount": count}
        specs = [{"pool": pool, "devices": part, **(shared or {})} for part in parts]
        if dice.uses("old generations", 0.1):
            old = [copy.deepcopy(one) | {"name": f"old-{one['name']}"} for one in parts[0]]
            specs.append({"pool": pool | {"generation": 1, "resourceSliceCount": 1}, "devices": old, **(shared or {})})
        for i, spec in enumerate(specs):
            spec = {"driver": DRIVERS[kind], **where, **spec}
            self.slices.append(make(RESOURCE_V1, "ResourceSlice", f"{name}-{kind}-{i}", spec=spec))

    def _gpus(self, count: int) -> list[Object]:
        dice = self._dice
        models = dice.some(list(MODELS), 2)
        gpus = [self._gpu(f"gpu-{i}", i, dice.choice(models)) for i in range(max(count, self.least_in_slice))]
        if self.wants(CAPACITY, 0.3):
            for one in dice.some(gpus, 4):
                one["allowMultipleAllocations"] = True
                policy = {"default": "8Gi", "validValues": ["8Gi", "16Gi", "24Gi"]}
                one["capacity"]["memory"] |= dice.maybe(0.6, requestPolicy=policy)
        return gpus if dice.chance(0.7) else dice.sample(gpus, len(gpus))

    def _gpu(self, name: str, index: int, model: str) -> Object:
        dice = self._dice
        values = {"model": model, "index": index, "firmware": dice.pick("1.2.0", "1.10.3", "2.0.0-rc.1")}
        values |= dice.maybe(0.9, numa=index // 2 % 2, ecc=dice.chance(0.7))
        return self._device(name, values) | {"capacity": amounts(memory=MODELS[model])}

    def _partitioned(self) -> tuple[list[Object], Object]:
        """Boards that serve whole, or in parts that overlap."""
        dice = self._dice
        boards = [f"board-{i}" for i in range(dice.pick(1, 1, 2))]
        devices: list[Object] = []
        for board in boards:
            for model in ["large", "medium", "medium", "small", "small"][: 5 if len(boards) == 1 else 3]:
                used = amounts(memory=MODELS[model], **dice.maybe(0.8, engines=dice.randint(1, 3)))
                part = self._gpu(f"part-{len(devices)}", len(devices), model)
                devices.append(part | {"consumesCounters": [{"counterSet": board, "counters": used}]})
        counters = [{"name": board, "counters": amounts(memory="80Gi", engines=dice.pick(4, 7))} for board in boards]
        return dice.pick(devices, devices[::-1], dice.sample(devices, len(devices))), {"sharedCounters": counters}

    def _plain(self, kind: str, count: int) -> list[Object]:
        dice = self._dice
        devices = []
        for i in range(max(count, self.least_in_slice)):
            device = self._device(f"{kind}-{i}", {"index": i, "fast": dice.chance(0.6)})
            device["capacity"] = amounts(bandwidth=dice.pick("10G", "25G"))
            if self.wants(CAPACITY, 0.7):
                valid = {"min": "1G", **dice.maybe(0.6, max="9G", step="2G")}
                device["allowMultipleAllocations"] = True
                device["capacity"]["bandwidth"] |= dice.maybe(0.7, requestPolicy={"default": "3G", "validRange": valid})
            if kind == "fpga" and self.wants(BINDING, 0.5):
                device["bindsToNode"] = dice.chance(0.7)
                if dice.uses("binding conditions", 0.4):
                    device |= {"bindingConditions": ["Attached"], "bindingFailureConditions": ["Failed"]}
            devices.append(device)
        return devices

    def _device(self, name: str, values: dict[str, Any]) -> Object:
        dice = self._dice
        bus = dice.maybe(0.95, **{BUS: dice.pick("pci0", "pci0", "pci1")})
        device: Object = {"name": name, "attributes": attributes(values | bus)}
        return device | ({"taints": [self._taint()]} if self.wants(TAINTS, 0.1) else {})

    def _taint(self) -> Object:
        dice = self._dice
        effect = dice.pick("NoSchedule", "NoExecute")
        return {"key": dice.choice(DEVICE_TAINT_KEYS), **dice.maybe(0.5, value="x"), "effect": effect}
