"""Runs `schedlab fixtures` as the CI of someone with a profile of their own would."""

import contextlib
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from command_test import schedlab

PLUGIN = """apiVersion: schedlab/v1
kind: Fixture
defaults: {run: plugin, plugin: NodeName, calls: [Filter], nodes: [{metadata: {name: a}}], pod: {}}
cases:
  - title: Right
    expect: {filter: {a: Success}}
  - title: Wrong
    expect: {filter: {a: Skip}}
"""
SPREADS = """apiVersion: schedlab/v1
kind: Fixture
cases:
  - title: Takes the emptier node
    run: scenario
    input:
      - {apiVersion: v1, kind: Node, metadata: {name: small}, status: {allocatable: {cpu: 2, memory: 2Gi, pods: 9}}}
      - {apiVersion: v1, kind: Node, metadata: {name: big}, status: {allocatable: {cpu: 8, memory: 8Gi, pods: 9}}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: p}
        spec: {containers: [{name: c, image: c, resources: {requests: {cpu: 1, memory: 1Gi}}}]}
    expect: {pods: {p: {$some: {node: big}}}}
"""
PACKS = """apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}]
"""


class FixturesTest(unittest.TestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        Path("mine").mkdir()
        Path("mine/node-name.yaml").write_text(PLUGIN)

    def output(self, *arguments, status=0):
        done = schedlab("fixtures", *arguments)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_a_failure_has_its_place_and_both_values(self):
        text = self.output("mine", "--junit", "out.xml", status=1)
        self.assertRegex(text, r'(?s)node_name.wrong\n.*node-name.yaml:8.*expected: "Skip".*1 of 2 cases passed')
        right, wrong = ElementTree.parse("out.xml").iter("testcase")
        self.assertIsNone(right.find("failure"))
        self.assertIn('actual: "Success"', wrong.find("failure").text)

    def test_results_fail_with_their_cases(self):
        self.assertIn('mine/node_name.wrong {"argsErrors":[]', self.output("mine", "-o", "results", status=1))

    def test_ours_run_alone_or_with_theirs(self):
        ours = self.output("--filter", "node_name", "-o", "wide").count("Passed ")
        self.assertGreater(ours, 2)
        both = self.output("--shipped", "mine", "--filter", "node_name", status=1)
        self.assertIn(f"{ours + 1} of {ours + 2} cases passed", both)

    def test_a_profile_changes_the_outcome(self):
        Path("mine/spreads.yaml").write_text(SPREADS)
        Path("packs.yaml").write_text(PACKS)
        self.assertIn("1 of 1 case passed", self.output("mine/spreads.yaml"))
        text = self.output("mine", "--profile", "packs.yaml", status=1)
        self.assertRegex(text, r'(?s)actual: "small".*0 of 1 case passed, and 2 that cannot take a profile')

    def test_a_profile_must_be_one(self):
        Path("spreads.yaml").write_text(SPREADS)
        for text in ("", "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n"):
            Path("other.yaml").write_text(text)
            self.assertIn("other.yaml", self.output("spreads.yaml", "--profile", "other.yaml", status=2))

    def test_running_nothing_or_a_broken_file_is_refused(self):
        self.assertIn("there is no case to run", self.output("mine", "--filter", "absent", status=2))
        self.assertIn("cannot read absent", self.output("absent", status=2))
        Path("bad.yaml").write_text("cases: [")
        self.assertRegex(self.output("bad.yaml", status=2), r"bad.yaml:\d+.*\[bad-fixture\]")


if __name__ == "__main__":
    unittest.main()
