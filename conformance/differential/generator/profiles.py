from __future__ import annotations

from control_plane import Object

from .dice import GPU, HOSTNAME, ZONE, Dice

SCORERS = """TaintToleration NodeAffinity NodeResourcesFit PodTopologySpread InterPodAffinity ImageLocality
    NodeResourcesBalancedAllocation""".split()
FILTERS = """NodeUnschedulable TaintToleration NodeAffinity NodePorts NodeResourcesFit VolumeRestrictions
    NodeVolumeLimits VolumeZone PodTopologySpread InterPodAffinity""".split()


def make_configuration(dice: Dice) -> Object:
    names = ["default-scheduler", "second"][: dice.pick(1, 1, 2)]
    return {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        **dice.maybe(0.4, percentageOfNodesToScore=dice.pick(0, 10, 60, 75, 100)),
        "profiles": [{"schedulerName": name, **(profile(dice) if dice.chance(0.65) else {})} for name in names],
    }


def profile(dice: Dice) -> Object:
    arguments = {
        "NodeResourcesFit": fit_arguments(dice),
        "NodeResourcesBalancedAllocation": {"resources": resources(dice, 1)},
        "InterPodAffinity": dice.maybe(
            0.6, hardPodAffinityWeight=dice.pick(0, 7, 100), ignorePreferredTermsOfExistingPods=True
        ),
        "PodTopologySpread": {"defaultingType": "List", "defaultConstraints": default_constraints(dice)},
        "NodeAffinity": {"addedAffinity": added_affinity(dice)},
        "DefaultPreemption": {
            "minCandidateNodesPercentage": dice.pick(0, 10, 50),
            "minCandidateNodesAbsolute": dice.pick(1, 3, 300),
        },
    }
    chosen = [name for name in arguments if dice.chance(0.7 if name == "NodeResourcesFit" else 0.25)]
    return {
        **dice.maybe(0.2, percentageOfNodesToScore=dice.pick(0, 55, 90)),
        "plugins": plugins(dice),
        "pluginConfig": [{"name": name, "args": arguments[name]} for name in chosen],
    }


def plugins(dice: Dice) -> Object:
    def named(names: list[str]) -> list[Object]:
        return [{"name": name} for name in names]

    def weighted() -> list[Object]:
        return [{"name": name, "weight": dice.randint(1, 9)} for name in dice.some(SCORERS, 4)]

    points: Object = {}
    if dice.chance(0.3):
        points["multiPoint"] = dice.pick(
            {"enabled": weighted()}, {"disabled": named(dice.some([*FILTERS, "DynamicResources"], 2))}
        )
    if dice.chance(0.5):
        points["score"] = dice.pick(
            {"enabled": weighted()},
            {"enabled": weighted()},
            {"disabled": named(dice.some(SCORERS, 3))},
            {"disabled": named(["*"]), **dice.maybe(0.7, enabled=weighted())},
        )
    if dice.chance(0.2):
        points["filter"] = {dice.pick("enabled", "disabled"): named(dice.some(FILTERS, 3))}
    if dice.chance(0.08):
        points[dice.pick("preFilter", "preScore")] = {"disabled": named([dice.choice(SCORERS)])}
    if dice.chance(0.06):
        points["postFilter"] = {"disabled": named([dice.pick("*", "DefaultPreemption")])}
    return points


def resources(dice: Dice, heaviest: int) -> list[Object]:
    names = dice.some(["cpu", "memory", "ephemeral-storage", GPU], 4)
    return [{"name": name, "weight": dice.randint(1, heaviest)} for name in names]


def fit_arguments(dice: Dice) -> Object:
    strategy: Object = {"type": dice.pick("LeastAllocated", "MostAllocated", "RequestedToCapacityRatio")}
    if strategy["type"] == "RequestedToCapacityRatio":
        points = sorted(dice.some(range(0, 101, 5), 4))
        shape = [{"utilization": point, "score": dice.randint(0, 10)} for point in points]
        strategy["requestedToCapacityRatio"] = {"shape": shape}
    return {
        "scoringStrategy": strategy | dice.maybe(0.6, resources=resources(dice, 9)),
        **dice.maybe(0.08, ignoredResources=[GPU], ignoredResourceGroups=["example.com"]),
    }


def default_constraints(dice: Dice) -> list[Object]:
    return [
        {"maxSkew": dice.randint(1, 3), "topologyKey": key, "whenUnsatisfiable": when}
        for key, when in ((ZONE, "DoNotSchedule"), (HOSTNAME, "ScheduleAnyway"), ("rack", "ScheduleAnyway"))
        if dice.chance(0.5)
    ]


def added_affinity(dice: Dice) -> Object:
    return dice.maybe(
        0.6,
        requiredDuringSchedulingIgnoredDuringExecution={"nodeSelectorTerms": [dice.node_term(), dice.node_term()]},
        preferredDuringSchedulingIgnoredDuringExecution=[{"weight": 30, "preference": dice.node_term()}],
    )
