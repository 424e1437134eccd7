#!/usr/bin/env python3
"""Prints core/document/schema/kubernetes.inc: the kinds and fields of each release, from its OpenAPI v2 document.

    conformance/schema.py 1.31=swagger-1.31.json ... 1.36=swagger-1.36.json

Each document is api/openapi-spec/swagger.json of that release's source.
"""

from __future__ import annotations

import json
import re
import sys
import textwrap
from pathlib import Path
from typing import Any

# By the name of a struct or of an API version: the type of each of its fields or kinds.
Table = dict[str, dict[str, str]]

SCALARS = {"string": "string", "integer": "int", "number": "number", "boolean": "bool"}
# These decode themselves, so their definitions do not say what they take.
SPECIAL = {
    "Quantity": "quantity",
    "IntOrString": "int|string",
    "Time": "string",
    "MicroTime": "string",
    # The JSON reader passes over these two.
    "CustomResourceDefinitionSpec": "any",
    "CustomResourceDefinitionStatus": "any",
}


def name_of(definition: str) -> str:
    """io.k8s.api.apps.v1.Deployment is apps.Deployment, and io.k8s.api.core.v1.Pod is Pod."""
    group, version, name = definition.split(".")[-3:]
    return ".".join(part for part in (group, version, name) if part not in ("core", "meta", "v1"))


def division_of(field: dict[str, Any], definitions: dict[str, Any]) -> str:
    """How server-side apply divides it, unless that follows from its type and its merge key."""
    if "items" not in field:
        struct = definitions.get(field.get("$ref", "").rpartition("/")[2], {})
        return "atomic" if (struct | field).get("x-kubernetes-map-type") == "atomic" else ""
    keys = ",".join(sorted(field.get("x-kubernetes-list-map-keys", [])))
    usual = field.get("x-kubernetes-patch-merge-key", "atomic")
    division: str = keys or field.get("x-kubernetes-list-type", usual)
    return "" if division == usual else division


def patch_of(field: dict[str, Any], definitions: dict[str, Any]) -> str:
    """How it is merged, if not in the usual way: ;merge;port;port,protocol."""
    parts = [field.get(f"x-kubernetes-patch-{key}", "") for key in ("strategy", "merge-key")]
    return ";".join(["", *parts, division_of(field, definitions)]).rstrip(";")


def read(document: dict[str, Any]) -> Table:
    """The kinds that can be created, and the structs of those in stable versions."""
    table: Table = {}

    def type_of(schema: dict[str, Any]) -> str:
        if "$ref" in schema:
            return struct(schema["$ref"].rpartition("/")[2])
        if "items" in schema:
            return "[]" + type_of(schema["items"])
        if "additionalProperties" in schema:
            return "{}" + type_of(schema["additionalProperties"])
        return "any" if schema.get("format") == "byte" else SCALARS.get(schema["type"], "any")

    def struct(definition: str) -> str:
        fields = document["definitions"][definition].get("properties")
        if (last := definition.rpartition(".")[2]) in SPECIAL or not fields:
            return SPECIAL.get(last, "any")
        if (name := name_of(definition)) not in table:
            table[name] = {}
            for key, schema in fields.items():
                table[name][key] = type_of(schema) + patch_of(schema, document["definitions"])
        return name

    for path, methods in document["paths"].items():
        if "post" not in methods or "{name}" in path:
            continue
        named = methods["post"]["x-kubernetes-group-version-kind"]
        body = next(one["schema"] for one in methods["post"]["parameters"] if one.get("in") == "body")
        version = f"{named['group']}/{named['version']}".lstrip("/")
        stable = re.fullmatch(r"v\d+", named["version"])
        table.setdefault(version, {})[named["kind"]] = type_of(body) if stable else "any"
    return table


def merge(releases: dict[int, Table]) -> Table:
    """A field that not all of them have gets its first and last release: @32- or @-33."""
    merged: Table = {}
    for name in {name for table in releases.values() for name in table}:
        tables = {minor: table[name] for minor, table in releases.items() if name in table}
        first, last = (min(releases), max(releases)) if is_version(name) else (min(tables), max(tables))
        for key in {key for fields in tables.values() for key in fields}:
            having = [minor for minor, fields in tables.items() if key in fields]
            span = f"@{min(having) if min(having) > first else ''}-{max(having) if max(having) < last else ''}"
            merged.setdefault(name, {})[key] = tables[max(having)][key] + span.removesuffix("@-")
    return merged


def is_version(name: str) -> bool:
    return name == "v1" or "/" in name


def to_text(table: Table) -> str:
    lines = ["// Printed by conformance/schema.py. document/schema.h has the notation.", 'R"(']
    for name in sorted(table, key=lambda one: (not is_version(one), one)):
        words = [name, *(f"{key}:{table[name][key]}" for key in sorted(table[name]))]
        lines += textwrap.wrap(
            " ".join(words), 120, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
    return "\n".join([*lines, ')"'])


if __name__ == "__main__":
    given = (argument.split("=", 1) for argument in sys.argv[1:])
    print(to_text(merge({int(name[2:]): read(json.loads(Path(path).read_bytes())) for name, path in given})))
