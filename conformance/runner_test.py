"""schedlab_conformance and schedlab_fixtures, as someone else's CI would run them."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

BIN = Path(os.environ["SCHEDLAB"]).parent
FIXTURE = """apiVersion: schedlab/v1
kind: Fixture
defaults: {run: plugin, plugin: NodeName, calls: [Filter], nodes: [{metadata: {name: a}}], pod: {}}
cases:
  - title: Right
    expect: {filter: {a: Success}}
  - title: Wrong
    expect: {filter: {a: Skip}}
"""
LEFT_OUT = """apiVersion: schedlab/v1
kind: Fixture
upstream: {file: a_test.go, release: "1.4", test: TestA, rows: 2}
leftOut: [{reason: Go.}]
"""


class RunnerTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("mine/deep/node-name.yaml", FIXTURE)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def run_program(self, name, *args):
        ran = subprocess.run([BIN / name, *args], cwd=self.root, text=True, capture_output=True)
        return ran.returncode, ran.stdout + ran.stderr

    def check(self, name, args, status, text):
        actual, output = self.run_program(name, *args)
        self.assertIn(text, output)
        self.assertEqual(actual, status)

    def test_runs_a_folder_and_writes_junit(self):
        difference = 'filter.a\n  expected: "Skip"\n    actual: "Success"'
        self.check("schedlab_conformance", ["mine/", "--gtest_output=xml:out.xml"], 1, difference)
        right, wrong = ElementTree.parse(self.root / "out.xml").iter("testcase")
        self.assertEqual((right.get("classname"), right.get("name")), ("mine/deep/node_name", "right"))
        self.assertIsNone(right.find("failure"))
        self.assertEqual(wrong.get("line"), "7")
        self.assertIn("mine/deep/node-name.yaml:8\n", wrong.find("failure").text)

    def test_picks_a_case_by_name(self):
        self.check("schedlab_conformance", ["mine", "--gtest_filter=*node_name.right"], 0, "1 test.")

    def test_a_broken_file_fails(self):
        for text in ["", "cases: [", "kind: Pod", LEFT_OUT.replace("reason", "rows: [1], reason")]:
            self.write("bad.yaml", text)
            self.check("schedlab_conformance", ["bad.yaml"], 1, "FAILED  ] bad.IsWellFormed")

    def test_running_nothing_is_an_error(self):
        self.write("empty/README", "")
        self.check("schedlab_conformance", ["empty"], 2, "there is no .yaml")
        self.check("schedlab_conformance", ["absent"], 2, "cannot read absent")
        self.check("schedlab_conformance", ["mine", "--gtest_filter=absent"], 2, "no case was run")
        self.check("schedlab_conformance", ["mine", "--junit"], 2, "unknown option --junit")

    def test_a_stale_report_fails(self):
        for folder in ("core", "conformance", "docs"):
            (self.root / folder).mkdir()
        self.write("fixtures/upstream/a.yaml", LEFT_OUT)
        self.assertEqual(self.run_program("schedlab_fixtures", "write-report", "."), (0, ""))
        self.assertEqual(self.run_program("schedlab_fixtures", "check-report", "."), (0, ""))
        self.write("fixtures/upstream/a.yaml", LEFT_OUT.replace("rows: 2", "rows: 3"))
        self.check("schedlab_fixtures", ["check-report", "."], 1, "out of date")


if __name__ == "__main__":
    unittest.main()
