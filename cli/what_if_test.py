"""Runs diff, capacity and resilience, and run with workloads and steps, as a person or a script would."""

import json
import tempfile
import unittest
from pathlib import Path

from command_test import schedlab


def pool(count):
    return f"""---
apiVersion: schedlab/v1
kind: NodePool
metadata: {{name: general}}
count: {count}
zones: [a, b]
allocatable: {{cpu: 4, memory: 8Gi}}
"""


def deployment(name, replicas, cpu):
    return f"""---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: {name}}}
spec:
  replicas: {replicas}
  selector: {{matchLabels: {{app: {name}}}}}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec:
      containers: [{{name: app, image: app, resources: {{requests: {{cpu: {cpu}}}}}}}]
"""


class WhatIfTest(unittest.TestCase):
    def file(self, text):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "input.yaml"
        path.write_text(text)
        return path

    def output(self, *arguments, text=""):
        done = schedlab(*arguments, text=text)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_diff_takes_two_inputs_or_what_differs(self):
        nodes, old, new = self.file(pool(2)), self.file(deployment("web", 3, 2)), self.file(deployment("web", 3, 3))
        text = self.output("diff", old, new, "-f", nodes)
        self.assertRegex(text, r"\nNoLongerFits +default +web-\S+ +general-\d +Unschedulable\n")
        self.assertRegex(text, r"\nPods placed +3 +2\n")
        self.assertIn("1 NoLongerFits, 2 pods unchanged", text)
        self.assertEqual(text, self.output("diff", "-", "--before", old, "--after", new, text=pool(2)))

        diff = json.loads(self.output("diff", nodes, old, "--after", new, "-o", "json"))
        self.assertEqual((diff["kind"], diff["unchanged"], diff["after"]["unplaced"]), ("Diff", 2, 1))
        self.assertEqual(
            [(one["change"], one["workload"]) for one in diff["changes"]], [("NoLongerFits", "deployment/web")]
        )

    def test_diff_of_two_releases_names_the_behaviour(self):
        given = pool(2) + deployment("web", 1, 1) + "      resources: {requests: {cpu: 5}}\n"
        done = schedlab("diff", "-", "--before-kubernetes", "1.31", "--after-kubernetes", "1.36", text=given)
        text = done.stdout
        self.assertEqual(done.returncode, 0)
        self.assertIn("Kubernetes 1.31 ignores a pod's own resources", done.stderr)
        self.assertRegex(text, r"\nNoLongerFits +default +web-\S+ +general-\d +Unschedulable +pod-level-resources\n")
        self.assertIn("\npod-level-resources (1 change): A pod's own spec.resources counts", text)

    def test_diff_of_two_sets_of_gates_names_the_gate(self):
        given = pool(2) + deployment("web", 1, 1) + "      resources: {requests: {cpu: 5}}\n"
        flags = ["--feature-gates", "PodLevelResources=false", "--after-feature-gates", "PodLevelResources=True"]
        self.assertIn(
            "\npod-level-resources, by PodLevelResources (1", schedlab("diff", "-", *flags, text=given).stdout
        )
        diff = json.loads(schedlab("diff", "-", *flags, "-o", "json", text=given).stdout)
        self.assertEqual(diff["before"]["featureGates"], {"PodLevelResources": False})
        self.assertEqual(diff["changes"][0]["behaviours"][0]["featureGates"], ["PodLevelResources"])

    def test_a_link_keeps_the_gates_of_the_flag_and_of_the_scenario(self):
        scenario = "---\n{apiVersion: schedlab/v1, kind: Scenario, featureGates: {DRADeviceTaints: true}}\n"
        flags = ["--feature-gates", "PodLevelResources=false", "--hide", "names"]
        link = schedlab("share", "-", *flags, text=pool(1) + scenario).stdout.strip()
        result = json.loads(self.output("run", link, "-o", "json"))
        self.assertEqual(result["featureGates"], {"DRADeviceTaints": True, "PodLevelResources": False})

    def test_a_malformed_gate_is_named(self):
        done = schedlab("run", "-", "--feature-gates", "DRADeviceTaints", text=pool(1))
        self.assertEqual(done.returncode, 2)
        self.assertIn('expected NAME=true or NAME=false, but found "DRADeviceTaints"', done.stderr)

    def test_diff_of_two_seeds_has_no_effect(self):
        seed = self.file("{apiVersion: schedlab/v1, kind: Scenario, seed: 7}")
        self.assertIn(
            "No effect: 3 pods unchanged",
            self.output("diff", "-", "--after", seed, text=pool(9) + deployment("web", 3, 1)),
        )

    def test_capacity_counts_replicas_and_nodes(self):
        given = pool(2) + deployment("web", 3, 1)
        text = self.output("capacity", "-", text=given)
        self.assertRegex(text, r"\ndefault +deployment/web +3 +5 +Insufficient cpu \(2 nodes\)\n")
        self.assertIn(
            "Add 3 nodes of pool general", self.output("capacity", "-", "-w", "web=20", "--pool", "general", text=given)
        )
        capacity = json.loads(
            self.output("capacity", "-", "-w", "web=20", "--like", "general-0", "-o", "json", text=given)
        )
        self.assertEqual((capacity["workloads"][0]["room"]["more"], capacity["nodesNeeded"]["nodes"]), (5, 3))

    def test_resilience_lists_what_is_lost(self):
        given = pool(4) + deployment("web", 12, 1)
        self.assertIn(
            "Every pod runs again after the loss of any one of 4 nodes", self.output("resilience", "-", text=given)
        )
        text = self.output("resilience", "-", "--by", "zone", text=given)
        self.assertRegex(text, r"\na +2 +6 +0 +2 +4 +4 Unschedulable\n")
        self.assertIn("2 of 2 zones cannot be lost", text)
        self.assertIn("kind: Resilience\n", self.output("resilience", "-", "-o", "yaml", text=given))

    def test_run_folds_replicas_and_tells_of_workloads_and_steps(self):
        steps = """---
apiVersion: schedlab/v1
kind: Scenario
steps:
  - expect: {scheduled: 8}
  - scale: {workload: deployment/web, replicas: 12}
  - wait: 90s
  - expect: {unschedulable: 0}
"""
        given = pool(2) + deployment("web", 8, 1) + steps
        text = self.output("run", "-", text=given)
        self.assertRegex(text, r"deployment/web \(8 pods\) +Scheduled +general-0 \(4\), general-1 \(4\)\n")
        self.assertRegex(text, r"deployment/web \(4 pods\) +Unschedulable +<none>\n")
        self.assertRegex(text, r"\ndefault/web-\S+ and 3 more: 0/2 nodes are available")
        self.assertRegex(text, r"\ndefault +deployment/web +8/12 +12 +Short ")
        self.assertRegex(text, r"\n1 +0s +expect.* 8 +0 +Met\n")
        self.assertRegex(text, r"\n4 +1m30s +expect.* 8 +4 +Not met: ")
        self.assertEqual(self.output("run", "-", "-o", "wide", text=given).count(" Scheduled  "), 8)

        self.assertRegex(
            self.output("run", "-", "--events", text=given), r"\n0s +2 +FailedScheduling +default +pod/web-"
        )
        self.assertIn("events", json.loads(self.output("run", "-", "--events", "-o", "json", text=given)))

    def test_a_large_result_shows_only_what_needs_attention(self):
        given = pool(2) + "".join(deployment(f"app{i}", 1, "10m") for i in range(60)) + deployment("huge", 1, 9)
        text = self.output("run", "-", text=given)
        self.assertRegex(text, r"\ndefault +huge-\S+ +Unschedulable +<none>\n60 other pods went to 2 nodes")
        self.assertNotIn("app1", text)

    def test_a_bad_question_ends_with_status_2(self):
        for arguments, cause in [
            (["diff", "-"], "give two FILEs"),
            (["diff", "-", "--after-kubernetes", "1.2"], "does not model Kubernetes"),
            (["capacity", "-", "-w", "api"], "it has default/deployment/web"),
            (["resilience", "-", "--wait", "8761h"], 'error: the wait "8761h" is longer than a step may wait'),
            (["resilience", "-", "--by", "rack"], 'no node has the label "rack"'),
        ]:
            with self.subTest(arguments):
                done = schedlab(*arguments, text=pool(1) + deployment("web", 1, 1))
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
