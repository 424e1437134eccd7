"""Random scenarios. A seed always gives the same one."""

from __future__ import annotations

from control_plane import Object

from .dice import Dice
from .nodes import make_nodes
from .pods import is_pending, make_pods, make_policies, make_selecting
from .profiles import make_configuration
from .storage import Storage
from .workloads import make_steps, make_workloads


def generate(seed: int, node_count: int | None = None, changing: bool = True) -> list[Object]:
    """Without `changing`, it has no workloads and no steps."""
    dice = Dice(seed)
    large = dice.chance(0.08)
    nodes = make_nodes(dice, node_count or (dice.randint(100, 260) if large else dice.randint(2, 16)))
    configuration = make_configuration(dice)
    storage = Storage(dice, nodes)
    schedulers = [profile["schedulerName"] for profile in configuration["profiles"]]
    pods = make_pods(dice, nodes, schedulers, storage)
    documents = [configuration, *make_policies(dice), *nodes]
    if changing and dice.chance(0.4):
        # Few of them, as each that fits nowhere is tried again after every change.
        pending = [pod for pod in pods if is_pending(pod)]
        documents += [pod for pod in pods if not is_pending(pod)] + pending[:4]
        workloads = make_workloads(dice, nodes, schedulers, storage)
        steps = make_steps(dice, nodes, workloads, later=[*pending[4:12], *make_selecting(dice)])
        documents += [*workloads, {"apiVersion": "schedlab/v1", "kind": "Scenario", "seed": seed, "steps": steps}]
    else:
        documents += pods
    return documents + storage.objects
