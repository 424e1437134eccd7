"""Objects as kubectl prints them, a piece of text at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from objects import Object

PLAIN = re.compile(r"[\w/][\w./@=:, -]*(?<![: ])")
NOT_A_STRING = re.compile(r"true|false|null|yes|no|on|off|y|n|\d+(\.\d+|e\d+)?|\d{4}-\d\d-\d\dT.*", re.IGNORECASE)


def json_list(objects: Iterable[Object]) -> Iterator[str]:
    yield '{\n    "apiVersion": "v1",\n    "items": ['
    for i, item in enumerate(objects):
        yield "," * (i > 0) + ("\n" + json.dumps(item, indent=4, sort_keys=True)).replace("\n", "\n        ")
    yield '\n    ],\n    "kind": "List",\n    "metadata": {\n        "resourceVersion": ""\n    }\n}\n'


def yaml_list(objects: Iterable[Object]) -> Iterator[str]:
    yield "apiVersion: v1\nitems:\n"
    yield from (f"- {block(item, '  ')}\n" for item in objects)
    yield 'kind: List\nmetadata:\n  resourceVersion: ""\n'


def yaml_stream(objects: Iterable[Object]) -> Iterator[str]:
    return (f"---\n{block(item, '')}\n" for item in objects)


@lru_cache(maxsize=4096, typed=True)
def scalar(value: str | int | None) -> str:
    if isinstance(value, str) and PLAIN.fullmatch(value) and ": " not in value and not NOT_A_STRING.fullmatch(value):
        return value
    return json.dumps(value)


def block(value: Any, indent: str) -> str:
    """YAML in block style. The caller has indented the first line."""
    if not isinstance(value, dict | list):
        return scalar(value)
    if not value:
        return json.dumps(value)
    if isinstance(value, list):
        return f"\n{indent}".join(f"- {block(item, indent + '  ')}" for item in value)
    lines = []
    for key, member in sorted(value.items()):
        inner = indent + "  " if isinstance(member, dict) else indent
        gap = f"\n{inner}" if member and isinstance(member, dict | list) else " "
        lines.append(f"{scalar(key)}:{gap}{block(member, inner)}")
    return f"\n{indent}".join(lines)
