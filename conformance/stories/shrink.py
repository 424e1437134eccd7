"""Makes a story smaller, for as long as the command departs from the cluster in the same way."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable

from control_plane import Object
from differential.shrink import shrink

from .judge import Difference, differences
from .plan import Plan, Unplayable, identity

OBJECTS = ("cluster", "before", "change")
OPTIONAL = ("sidecar", "leaving", "drain")


class Race(RuntimeError):
    """The cluster ends a story in more than one way, so it cannot judge."""


def pieces_of(plan: Plan) -> list[Object]:
    """What can be left out. An object and its changed form are one piece, so that they go together."""
    objects: dict[tuple[str, str, str], Object] = {}
    for part in ("cluster", "change", "before"):
        for item in getattr(plan, part):
            objects.setdefault(identity(item), {})[part] = item
    others = [{part: getattr(plan, part)} for part in OPTIONAL if getattr(plan, part)]
    return copy.deepcopy([*objects.values(), *({"meanwhile": action} for action in plan.meanwhile), *others])


def plan_of(pieces: list[Object], whole: Plan) -> Plan:
    plan = Plan(whole.name, whole.families, whole.variant, whole.method, whole.namespace, whole.eks)
    lists = {part: [piece[part] for piece in pieces if part in piece] for part in (*OBJECTS, "meanwhile")}
    single = {part: piece[part] for part in OPTIONAL for piece in pieces if part in piece}
    return dataclasses.replace(plan, **copy.deepcopy(lists | single))


def is_fair(plan: Plan) -> bool:
    """Whether it is whole, and the dump could tell its outcome: Helm deletes what a chart no longer has."""
    try:
        named = {part: set(map(identity, getattr(plan, part))) for part in OBJECTS}
    except KeyError:
        return False
    sidecar_is_whole = not plan.sidecar or plan.sidecar.keys() >= {"field", "container", "selectors"}
    drops = plan.method.startswith("helm") and not named["before"] <= named["change"]
    return bool(plan.change) and sidecar_is_whole and not drops


def ending(story: Object) -> tuple[str, list[Object]]:
    return story["verdict"], story["workloads"]


def kind_of(found: list[Difference]) -> object:
    """A wrong verdict must stay the same. A wrong count may take other values."""
    return found and (found[0] if found[0].subject == "the verdict" else found[0].subject)


def shrink_story(story: Object, play: Callable[[Plan], Object], seconds: float) -> Object:
    """The smallest story that it finds. Each candidate is played, and the first and the last are played twice."""
    if "plan" not in story:
        raise Unplayable("it was saved without its plan")
    whole, kind = Plan(**story["plan"]), kind_of(differences(story))
    if ending(again := play(whole)) != ending(story):
        raise Race(f"it ended as {ending(story)}, and played again as {ending(again)}")
    smallest = story

    def still_differs(pieces: list[Object]) -> bool:
        nonlocal smallest
        try:
            smaller = play(plan) if is_fair(plan := plan_of(pieces, whole)) else None
        except Unplayable:
            return False
        if smaller is None or smaller["verdict"] != story["verdict"] or kind_of(differences(smaller)) != kind:
            return False
        smallest = smaller
        return True

    shrink(pieces_of(whole), still_differs, seconds)
    is_steady = smallest is story or ending(play(Plan(**smallest["plan"]))) == ending(smallest)
    return smallest if is_steady else story
