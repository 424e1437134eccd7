"""Changes that need room: the subject is rolled, scaled or new.

None changes the template and adds replicas at once, since old and new pods would then race for the room.
"""

from __future__ import annotations

from differential.generator.dice import HOSTNAME, ZONE

from .draft import Draft, Variant
from .manifests import MAIN, POD, RECREATE, bump_image, container, make, node, put, rolling, set_cpu, workload


def larger(draft: Draft) -> int:
    """Gives the new pods more CPU, and returns it."""
    cpu = draft.cpu + draft.dice.pick(50, 100, draft.cpu)
    set_cpu(draft.new, cpu)
    return cpu


def in_place(draft: Draft) -> None:
    """A Deployment that needs no room beyond its replicas."""
    draft.existing(strategy=draft.dice.pick(rolling(0, 1), rolling(0, "50%"), RECREATE))


def stateful(draft: Draft, **spec: object) -> None:
    draft.existing("StatefulSet", None, podManagementPolicy=draft.dice.pick("OrderedReady", "Parallel"), **spec)


def add_replicas(draft: Draft) -> None:
    draft.new["spec"]["replicas"] += draft.dice.randint(1, 3)
    draft.needs(draft.now, draft.pods(draft.new["spec"]["replicas"]))


def scale_up(draft: Draft) -> None:
    draft.existing()
    add_replicas(draft)


def stateful_scaled(draft: Draft) -> None:
    stateful(draft)
    add_replicas(draft)


def new_workload(draft: Draft) -> None:
    draft.fresh(draft.dice.pick("Deployment", "Deployment", "StatefulSet"))


def surge(draft: Draft) -> None:
    draft.existing(strategy=draft.dice.pick(rolling(1, 0), rolling(2, 0), rolling("10%", 0), rolling("100%", 0)))
    bump_image(draft.new)
    draft.needs(draft.now, draft.pods(draft.replicas + 1))


def default_strategy(draft: Draft) -> None:
    """A quarter of the replicas may be unavailable, which is none of three and one of four."""
    draft.existing()
    bump_image(draft.new)
    draft.needs(draft.now, draft.pods(draft.replicas + 1))


def grown(draft: Draft) -> None:
    draft.existing(strategy=rolling(1, 0))
    draft.needs(draft.now, draft.pods(draft.replicas, larger(draft)) + draft.pods(1))


def grown_in_place(draft: Draft) -> None:
    in_place(draft)
    draft.needs(draft.now, draft.pods(draft.replicas, larger(draft)))


def shrunk(draft: Draft) -> None:
    draft.existing(strategy=rolling(1, 0))
    set_cpu(draft.new, draft.cpu // 2)
    draft.needs(draft.now, draft.now + draft.pods(1, draft.cpu // 2))


def stateful_grown(draft: Draft) -> None:
    stateful(draft)
    draft.needs(draft.now, draft.pods(draft.replicas, larger(draft)))


def stateful_partition(draft: Draft) -> None:
    held = draft.dice.randint(1, draft.replicas - 1)
    stateful(draft, updateStrategy={"type": "RollingUpdate", "rollingUpdate": {"partition": held}})
    draft.needs(draft.now, draft.pods(held) + draft.pods(draft.replicas - held, larger(draft)))


def init_container(draft: Draft) -> None:
    """The old pods have one too, or the dump would not show whether a native sidecar starts before it."""
    in_place(draft)
    put(draft.old, f"{POD}.initContainers", [container("migrate", 10)])
    cpu = draft.cpu + draft.injected + 100
    put(draft.new, f"{POD}.initContainers", [container("migrate", cpu)])
    draft.needs(draft.now, [cpu] * draft.replicas)


def overhead(draft: Draft) -> None:
    in_place(draft)
    draft.plan.cluster.append(make("RuntimeClass", "sandbox", handler="kata", overhead={"podFixed": {"cpu": "120m"}}))
    put(draft.new, f"{POD}.runtimeClassName", "sandbox")
    draft.needs(draft.now, draft.pods(draft.replicas, draft.cpu + 120))


def equal_nodes(draft: Draft, each_now: int, each_peak: int) -> None:
    """A DaemonSet takes its nodes in any order, so they are alike."""
    cpu = draft.limit(each_now, each_peak, 1, 50)
    draft.plan.cluster += [node(f"general-{number}", cpu, "a", {}, [], {}) for number in range(draft.replicas)]
    draft.free = []


def daemon_grown(draft: Draft) -> None:
    draft.existing("DaemonSet")
    draft.needs(draft.now, draft.pods(draft.replicas, larger(draft)))
    equal_nodes(draft, draft.now[0], draft.peak[0])


def daemon_surge(draft: Draft) -> None:
    draft.existing("DaemonSet", updateStrategy=rolling(1, 0))
    bump_image(draft.new)
    draft.needs(draft.now, draft.pods(draft.replicas + 1))
    equal_nodes(draft, draft.now[0], 2 * draft.now[0])


def new_daemon(draft: Draft) -> None:
    draft.fresh("DaemonSet")
    equal_nodes(draft, 0, draft.peak[0])


def room_handed_over(draft: Draft) -> None:
    """Another workload shrinks in the same change."""
    scale_up(draft)
    added = len(draft.peak) - len(draft.now)
    donors = (workload("Deployment", "batch", draft.namespace, draft.cpu, count) for count in (added + 1, 1))
    draft.both(*donors)
    if draft.short():
        draft.new["spec"]["replicas"] += 1
    draft.needs(draft.pods(len(draft.peak) + 1), draft.pods(draft.new["spec"]["replicas"] + 1))
    draft.pool("general", draft.split(len(draft.now)))


def one_to_a_node(draft: Draft) -> None:
    surge(draft)
    term = {"topologyKey": HOSTNAME, "labelSelector": {"matchLabels": {"app": draft.app}}}
    path, value = draft.dice.pick(
        (f"{POD}.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution", [term]),
        (f"{MAIN}.ports", [{"containerPort": 80, "hostPort": 8080}]),
    )
    put(draft.old, path, value)
    put(draft.new, path, value)
    draft.pool("general", [3] * draft.limit(draft.replicas, draft.replicas + 1, 1))


def spread(draft: Draft) -> None:
    """The smaller zone bounds the larger."""
    draft.replicas = 2
    rule = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}
    rule["labelSelector"] = {"matchLabels": {"app": draft.app}}
    draft.existing(shape=lambda item: put(item, f"{POD}.topologySpreadConstraints", [rule]))
    draft.new["spec"]["replicas"] = 5
    draft.needs(draft.now, draft.pods(5))
    draft.pool("large", [6], zone="a")
    draft.pool("small", [draft.limit(1, 2, 1)], zone="b")


def preempting(draft: Draft) -> None:
    """The new pods always get their room, but perhaps that of another workload."""
    draft.fresh()
    put(draft.new, f"{POD}.priorityClassName", "urgent")
    draft.plan.cluster += [
        make("PriorityClass", "urgent", value=1000),
        workload("Deployment", "reports", "default", draft.cpu + draft.injected, 2),
    ]
    draft.pool("general", draft.split(draft.limit(2, 2 + draft.replicas, 1, 2)))


# With these, all of the subject's pods are alike.
EVEN: list[Variant] = [scale_up, stateful_scaled, new_workload, surge, default_strategy]
RESIZING: list[Variant] = [grown, grown_in_place, shrunk, stateful_grown, stateful_partition, init_container, overhead]
# These choose their own nodes or neighbours.
PLACED: list[Variant] = [daemon_grown, daemon_surge, new_daemon, room_handed_over, one_to_a_node, spread, preempting]
VARIANTS = EVEN + RESIZING + PLACED


def any_rollout(draft: Draft) -> None:
    draft.dice.choice(EVEN + RESIZING)(draft)
