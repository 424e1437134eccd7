"""Writes what kube-scheduler answered as fixtures: see docs/fixtures/attempt.md."""

from __future__ import annotations

import json
import re
from typing import Any

from control_plane import Object

from .judge import Attempt

WIDTH = 120
PLAIN = re.compile(r"[A-Za-z/$][\w./$-]*( [\w./-]+)*|\d+(m|[KMGT]i)", re.ASCII)
NOT_STRINGS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def expectation(attempt: Attempt) -> Object:
    """The real answer, without what kube-scheduler drew at random."""
    drawn = ("node", "volumes", "claims") if len(attempt.real.get("best", ())) > 1 else ()
    expect = {key: value for key, value in attempt.real.items() if key not in drawn and (value or key != "claims")}
    if "volumes" in attempt.differences():
        expect["volumes"] = attempt.real["volumes"]
    if "claims" in attempt.differences():  # They are those of schedlab's node.
        expect |= {"node": attempt.ours["node"], "claims": attempt.real["claims"]}
    if "victims" in expect and len(attempt.ours.get("victims", ())) > 1:
        return {"outcome": expect["outcome"], "message": expect["message"], "victims": {"$some": expect["victims"]}}
    return expect


def without_kind(item: Object) -> Object:
    return {key: value for key, value in item.items() if key not in ("apiVersion", "kind")}


def fixture(version: str, defaults: Object, cases: list[Object]) -> str:
    whole = {"apiVersion": "schedlab/v1", "kind": "Fixture", "defaults": {"run": "attempt", **defaults}, "cases": cases}
    return f"# Each `expect` is what kube-scheduler {version} did. Written by ci/differential.\n" + to_yaml(whole)


def to_yaml(document: Object) -> str:
    return "\n".join(block(document, 0)) + "\n"


def flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, str) and PLAIN.fullmatch(value) and value.lower() not in NOT_STRINGS:
        return value
    return json.dumps(value, ensure_ascii=False)


def block(value: list[Any] | Object, indent: int) -> list[str]:
    """Its lines, without the indent. Each member is in flow style if that fits on its line."""
    lines = []
    is_map = isinstance(value, dict)
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        head = f"{flow(key)}:" if is_map else "-"
        line = f"{head} {flow(member)}"
        if indent + len(line) <= WIDTH or not isinstance(member, list | dict):
            lines.append(line)
        elif isinstance(member, list) and not any(isinstance(one, list | dict) for one in member):
            lines += [f"{head} [", *(f"  {row}" for row in rows(member, WIDTH - indent - 2)), "  ]"]
        else:
            first, *rest = block(member, indent + 2)
            lines += [head, f"  {first}"] if is_map else [f"- {first}"]
            lines += [f"  {one}" for one in rest]
    return lines


def rows(scalars: list[Any], width: int) -> list[str]:
    lines = [""]
    for text in map(flow, scalars):
        if lines[-1] and len(lines[-1]) + len(text) + 1 > width:
            lines.append("")
        lines[-1] += f"{text}, "
    return [line.rstrip() for line in lines]
