"""Makes a scenario smaller, for as long as its mismatch stays."""

from __future__ import annotations

import contextlib
import copy
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from control_plane import Object

from .judge import AnyJudge, Attempt
from .trace import NotComparable, Trace, Tracer

KEPT = {"apiVersion", "kind", "name"}


def shrink_mismatch(
    judge: AnyJudge, trace: Tracer, run: Trace, found: Attempt, seconds: float
) -> tuple[list[Object], Attempt]:
    """The smallest scenario that it finds with a mismatch of the same kind, and that mismatch."""
    kind = next(iter(found.differences()))

    def mismatch(documents: list[Object], quickly: bool) -> Attempt | None:
        with contextlib.suppress(NotComparable):
            smaller = trace(documents)
            if len(smaller.errors) <= len(run.errors):
                attempt = judge.glance(smaller, found.pod) if quickly else judge.judge(smaller).mismatch
                return attempt if attempt and kind in attempt.differences() else None
        return None

    if seconds > 0:
        glanced = judge.glance(run, found.pod)
        quickly = glanced is not None and glanced.differences() == found.differences()
        documents = shrink(flatten(run.documents), lambda fewer: bool(mismatch(fewer, quickly)), seconds)
        if confirmed := mismatch(documents, quickly=False):
            return documents, confirmed
    return flatten(run.documents), found


def flatten(documents: list[Object]) -> list[Object]:
    """A copy, with the items of each list in its place."""
    flat = []
    for document in documents:
        if str(document.get("kind")).endswith("List") and "items" in document:
            implied = {"apiVersion": document.get("apiVersion"), "kind": document["kind"].removesuffix("List")}
            flat += flatten([implied | item for item in document["items"] or []])
        else:
            flat.append(copy.deepcopy(document))
    return flat


def shrink(documents: list[Object], still_fails: Callable[[list[Object]], bool], seconds: float) -> list[Object]:
    """Removes whole documents first, and then their parts, from the outside in. Changes `documents`."""
    deadline = time.monotonic() + seconds

    def thin(holder: list[Any] | dict[str, Any]) -> None:
        """Tries without all its members, then without each half, and so on down to each one."""
        members: list[tuple[Any, Any]] = list(holder.items() if isinstance(holder, dict) else enumerate(holder))
        gone: set[Any] = set()

        def leave_out(keys: set[Any]) -> None:
            holder.clear()
            if isinstance(holder, dict):
                holder.update((key, value) for key, value in members if key not in keys)
            else:
                holder.extend(value for key, value in members if key not in keys)

        groups = deque([[key for key, _ in members if key not in KEPT]])
        while groups and time.monotonic() < deadline:
            if not (group := groups.popleft()):
                continue
            leave_out(gone | set(group))
            if still_fails(documents):
                gone |= set(group)
            elif len(group) > 1:
                groups += [group[len(group) // 2 :], group[: len(group) // 2]]
        leave_out(gone)

    # A document that others need can go only after them.
    before = len(documents) + 1
    while len(documents) < before:
        before = len(documents)
        thin(documents)
    holders: deque[Any] = deque(documents)
    while holders:
        holder = holders.popleft()
        if isinstance(holder, list | dict):
            thin(holder)
            holders += holder.values() if isinstance(holder, dict) else holder
    thin(documents)
    return documents
