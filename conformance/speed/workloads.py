#!/usr/bin/env python3
"""Writes an input of the benchmarks to standard output. A name and a scale always give the same bytes."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

import formats
from dump import dump, dump_with_managed_fields
from objects import (
    HOSTNAME,
    URGENT,
    ZONE,
    Object,
    affinity,
    controller,
    disruption_budget,
    gpu_claim_template,
    gpu_class,
    gpu_slice,
    node,
    pending_pod,
    priority_class,
    running_pod,
    spread,
    template,
    usual_rules,
)
from plugin_cluster import plugin_cluster


def two_templates(nodes: int, running: tuple[int, Object], pending: tuple[int, Object]) -> Iterator[Object]:
    """Equal nodes, with so many copies of one pod dealt out among them, and so many of another waiting."""
    yield from map(node, range(nodes))
    yield from (running_pod(i, running[1], i % nodes) for i in range(running[0]))
    yield from (pending_pod(i, pending[1]) for i in range(pending[0]))


def basic(nodes: int) -> Iterator[Object]:
    return two_templates(nodes, (nodes // 5, template("plain")), (nodes * 2, template("plain")))


def zone_spread(nodes: int) -> Iterator[Object]:
    pod = template("spread", rules=spread("spread", ZONE, 5, required=True))
    return two_templates(nodes, (nodes, template("plain")), (nodes, pod))


def anti_affinity(nodes: int) -> Iterator[Object]:
    pod = template("apart", rules=affinity("podAntiAffinity", "apart", HOSTNAME))
    return two_templates(nodes, (nodes // 5, pod), (nodes * 2 // 5, pod))


def preferred_affinity(nodes: int) -> Iterator[Object]:
    pod = template("near", rules=affinity("podAffinity", "near", HOSTNAME, weight=1))
    return two_templates(nodes, (nodes, pod), (nodes, pod))


def preemption(nodes: int) -> Iterator[Object]:
    """Each waiting pod must evict three of a node's four."""
    yield priority_class("urgent", 10)
    victim, preemptor = template("plain", 900), template("plain", 3000, rules=URGENT)
    yield from two_templates(nodes, (nodes * 4, victim), (nodes // 5, preemptor))


def varied(nodes: int) -> Iterator[Object]:
    """Each pod draws its own requests, so that what was worked out for one is of no use for the next."""
    random = Random(1)

    def draw() -> Object:
        index = random.randrange(max(nodes // 5, 8))
        app = f"app-{index}"
        kinds: list[Object] = [
            spread(app, ZONE, 5, required=True),
            spread(app, HOSTNAME, 5, required=False),
            affinity("podAntiAffinity", app, HOSTNAME),
            affinity("podAntiAffinity", app, ZONE, weight=50),
            {"nodeSelector": {"pool": "memory"}},
            {"nodeSelector": {"pool": "batch"}, "tolerations": [{"key": "dedicated", "operator": "Exists"}]},
            {},
            {},
        ]
        return template(app, random.randint(10, 900), random.randint(32, 3000), kinds[index % len(kinds)])

    for i in range(nodes):
        yield node(i, 8 << random.randrange(4), random.choices(["general", "memory", "batch"], [2, 1, 1])[0])
    yield from (running_pod(i, draw(), random.randrange(nodes)) for i in range(nodes * 2))
    yield from (pending_pod(i, draw()) for i in range(nodes))


def devices(nodes: int) -> Iterator[Object]:
    """Nodes have eight GPUs each, and each pod has a claim for one, made from a template."""
    pod = template("train", rules={"resourceClaims": [{"name": "gpu", "resourceClaimTemplateName": "one-gpu"}]})
    pod["spec"]["containers"][0]["resources"]["claims"] = [{"name": "gpu"}]
    yield from (gpu_class(), gpu_claim_template("one-gpu"))
    yield from (gpu_slice(i, 8) for i in range(nodes))
    yield from two_templates(nodes, (0, pod), (nodes * 5, pod))


def applications(nodes: int, pods: int, sizes: list[int]) -> Iterator[tuple[int, Object]]:
    """Replica counts that add up to `pods`, each with its template. They fill half of nodes of 16 to 64 cores."""
    random = Random(1)
    index = 0
    while pods:
        app = f"app-{index}"
        replicas = min(random.choice(sizes), nodes // 4, pods)
        milli_cpu, mebibytes = random.choice([50, 100, 250, 500, 1000, 2000]), 128 << random.randrange(7)
        yield replicas, template(app, milli_cpu, mebibytes, usual_rules(app, index))
        pods -= replicas
        index += 1


def ceiling(nodes: int) -> Iterator[Object]:
    """The largest cluster that Kubernetes supports, from empty. Every pod fits."""
    yield from (node(i, 16 << (i // 3 % 3)) for i in range(nodes))
    for replicas, pod in applications(nodes, nodes * 30, [2, 3, 5, 10, 20, 30, 50, 80, 200, 600]):
        yield controller("Deployment", replicas, pod)


def resilience(nodes: int) -> Iterator[Object]:
    """A cluster to fail node by node. Three pods are Pending before anything fails."""
    yield from (node(i, 16 << (i // 3 % 3)) for i in range(nodes))
    for i, (replicas, pod) in enumerate(applications(nodes, nodes * 24, [1, 2, 3, 5, 10, 20, 50, 100])):
        yield controller("StatefulSet" if i % 7 == 0 else "Deployment", replicas, pod)
        if i % 3 == 0:
            yield disruption_budget(pod["metadata"]["labels"]["app"])
    yield controller("Deployment", 3, template("too-big", 100_000))


def scale_down(nodes: int) -> Iterator[Object]:
    """A pool at rest, with ten pods a node. Some nodes can go, and others are too full or held by a budget."""
    random = Random(1)
    bounds = {"autoscaling": {"min": 0, "max": nodes}, "price": 0.4}
    yield {"apiVersion": "schedlab/v1", "kind": "NodePool", "metadata": {"name": "general"}, **bounds}
    for i in range(nodes):
        one = node(i, 8)
        one["metadata"]["labels"]["eks.amazonaws.com/nodegroup"] = "general"
        yield one
    for i in range(nodes):
        app = f"app-{i}"
        pod = template(app, random.choice([100, 250, 500, 700]), 512, usual_rules(app, i))
        owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "uid": app, "controller": True}
        yield controller("ReplicaSet", 10, pod) | {"metadata": {"name": app, "uid": app}}
        if i % 3 == 0:
            yield disruption_budget(app)
        for replica in range(10):
            running = running_pod(i * 10 + replica, pod, (i + replica) % nodes)
            running["metadata"]["ownerReferences"] = [owner]
            running["status"]["conditions"] = [{"type": "Ready", "status": "True"}]
            yield running


def nowhere(nodes: int) -> Iterator[Object]:
    """Full nodes, and pods that fit on none. Every fourth outranks the running pods, and no eviction helps it."""
    random = Random(1)
    yield priority_class("urgent", 10)
    yield from (node(i, pool="batch" if i % 10 == 0 else "general") for i in range(nodes))
    yield from (running_pod(i, template(f"app-{i % 101}", 950, 7000), i % nodes) for i in range(nodes * 4))
    for i in range(nodes // 5):
        app, other = f"waiting-{i}", f"app-{random.randrange(101)}"
        milli_cpu, mebibytes = random.randint(300, 3000), random.randint(100, 4000)
        hopeless = [
            template(app, 4000 + milli_cpu, mebibytes),
            template(app, milli_cpu, 33_000 + mebibytes),
            template(app, milli_cpu, mebibytes, {"nodeSelector": {"pool": f"missing-{i}"}}),
            template(app, milli_cpu, mebibytes, {"nodeSelector": {"pool": "batch"}}),
            template(app, milli_cpu, mebibytes, affinity("podAffinity", f"absent-{i}", ZONE)),
            template(app, milli_cpu, mebibytes, affinity("podAntiAffinity", other, ZONE)),
            template(app, milli_cpu, mebibytes, spread(app, "example.com/rack", 1, required=True)),
        ]
        if i % 4 == 0:
            pod = random.choice(hopeless)
            pod["spec"] |= URGENT
        else:
            pod = random.choice([*hopeless, template(app, milli_cpu, mebibytes)])
        yield pending_pod(i, pod)


def compact_list(objects: Iterable[Object]) -> Iterator[str]:
    yield json.dumps({"apiVersion": "v1", "kind": "List", "items": list(objects)}, separators=(",", ":")) + "\n"


@dataclass(frozen=True)
class Workload:
    make: Callable[[int], Iterator[Object]]
    full_nodes: int = 5000
    write: Callable[[Iterable[Object]], Iterator[str]] = compact_list

    @property
    def suffix(self) -> str:
        return ".yaml" if self.write in (formats.yaml_list, formats.yaml_stream) else ".json"

    def objects(self, scale: float) -> Iterator[Object]:
        return self.make(max(round(self.full_nodes * scale), 10))

    def text(self, scale: float) -> Iterator[str]:
        return self.write(self.objects(scale))


# All but `varied` have the shapes of Kubernetes' scheduler_perf.
RACE = {
    "basic": Workload(basic),
    "spread": Workload(zone_spread),
    "anti-affinity": Workload(anti_affinity),
    "preferred-affinity": Workload(preferred_affinity),
    "preemption": Workload(preemption),
    "varied": Workload(varied),
}
WORKLOADS = RACE | {
    "devices": Workload(devices, 1000),
    "ceiling": Workload(ceiling),
    "nowhere": Workload(nowhere),
    "resilience": Workload(resilience, 500),
    "scale-down": Workload(scale_down, 1000),
    "plugins": Workload(plugin_cluster),
    "dump": Workload(dump, 1000, formats.json_list),
    "dump-managed": Workload(dump_with_managed_fields, 1000, formats.json_list),
    "dump-yaml": Workload(dump, 1000, formats.yaml_list),
    "dump-stream": Workload(dump, 1000, formats.yaml_stream),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=WORKLOADS)
    parser.add_argument("scale", nargs="?", type=float, default=1, help="multiplies the nodes and pods (default: 1)")
    arguments = parser.parse_args()
    sys.stdout.writelines(WORKLOADS[arguments.name].text(arguments.scale))


if __name__ == "__main__":
    main()
