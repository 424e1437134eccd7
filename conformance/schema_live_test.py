"""Holds the table of Kubernetes' kinds and fields to the OpenAPI document of the real API server."""

import os
import re
import sys
import unittest
from pathlib import Path

import schema
from control_plane import ControlPlane

TABLE = Path(__file__).resolve().parent.parent / "core/document/schema/kubernetes.inc"


def table_of(minor):
    table = {}
    for word in TABLE.read_text().partition('R"(')[2].removesuffix(')"\n').split():
        if not (field := re.fullmatch(r"(.+):([^@]+)(?:@(\d*)-(\d*))?", word)):
            fields = table[word] = {}
        elif int(field[3] or 0) <= minor <= int(field[4] or minor):
            fields[field[1]] = field[2]
    return table


class SchemaTest(unittest.TestCase):
    def test_it_has_what_the_server_has(self):
        plane = ControlPlane()
        self.addCleanup(plane.close)
        served = schema.read(plane.call("GET", "/openapi/v2"))
        ours = table_of(int(plane.call("GET", "/version")["minor"]))
        self.assertIn("image", served["Container"])
        self.assertEqual({name: ours.get(name) for name in served}, served)
        # The others are off by default.
        stable = {name for name, kinds in ours.items() if kinds and re.fullmatch(r"(.+/)?v\d+", name)}
        self.assertEqual(stable - set(served), set())


if __name__ == "__main__":
    if "KUBE_BIN" not in os.environ:
        print("skipped: KUBE_BIN does not name the folder of the real programs")
        sys.exit(77)
    unittest.main()
