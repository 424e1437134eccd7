"""Runs the benchmarks' inputs at a tiny scale, to see that each still poses the problem that it is meant to."""

import functools
import json
import os
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from placements import misplaced
from questions import BASE, QUESTIONS, write_inputs
from workloads import RACE, WORKLOADS

SCALE = 0.01
SIDE_BY_SIDE = RACE | {"devices": WORKLOADS["devices"]}


@functools.cache
def run(name):
    text = "".join(WORKLOADS[name].text(SCALE))
    return json.loads(subprocess.check_output([os.environ["SCHEDLAB"], "run", "-", "-o", "json"], input=text.encode()))


def statuses(name):
    return Counter(pod["status"] for pod in run(name)["pods"])


class WorkloadsTest(unittest.TestCase):
    def test_only_nowhere_has_diagnostics(self):
        for name in WORKLOADS.keys() - {"nowhere"}:
            with self.subTest(name):
                self.assertEqual(run(name)["diagnostics"], [])

    def test_the_race_places_every_pod_within_its_rules(self):
        for name, workload in SIDE_BY_SIDE.items():
            with self.subTest(name):
                self.assertEqual(misplaced(list(workload.objects(SCALE)), run(name)), [])

    def test_a_wrong_placement_is_noticed(self):
        for name, workload in SIDE_BY_SIDE.items():
            with self.subTest(name):
                objects, pods = list(workload.objects(SCALE)), run(name)["pods"]
                self.assertTrue(misplaced(objects, {"pods": [pod | {"node": "node-000000"} for pod in pods]}))
                self.assertEqual(len(misplaced(objects, {"pods": [p for p in pods if p["name"] != "new-0000001"]})), 1)

    def test_a_device_that_is_given_twice_is_noticed(self):
        objects, (first, second, *rest) = list(WORKLOADS["devices"].objects(SCALE)), run("devices")["pods"]
        twin = first | {"name": second["name"]}
        self.assertEqual(misplaced(objects, {"pods": [first, twin, *rest]}), [second["name"]])

    def test_outcomes(self):
        self.assertEqual(statuses("preemption"), {"Scheduled": 10, "Preempted": 30})
        self.assertEqual(statuses("ceiling"), {"Scheduled": 1500})
        self.assertEqual(statuses("nowhere"), {"Unschedulable": 10})
        self.assertEqual(statuses("resilience"), {"Scheduled": 240, "Unschedulable": 3})
        self.assertEqual(sum(workload["ready"] for workload in run("scale-down")["workloads"]), 100)

    def test_every_form_of_the_dump_is_a_cluster_at_rest(self):
        for name in "dump", "dump-managed", "dump-yaml", "dump-stream":
            with self.subTest(name):
                self.assertEqual(run(name)["pods"], [])
                self.assertEqual(sum(workload["ready"] for workload in run(name)["workloads"]), 300)

    def test_each_question_is_answered_of_a_cluster_at_rest(self):
        with tempfile.TemporaryDirectory() as folder:
            write_inputs(Path(folder), 12)

            def ask(question):
                command = [os.environ["SCHEDLAB"], *question.arguments(Path(folder))]
                run = subprocess.run(command + ["-o", "json"] * ("-o" not in command), capture_output=True, text=True)
                self.assertIn(run.returncode, (0, 1), run.stderr)
                return json.loads(run.stdout)

            base = ask(BASE)
            self.assertEqual((base["pods"], sum(workload["ready"] for workload in base["workloads"])), ([], 360))
            answers = {name: ask(question) for name, question in QUESTIONS.items()}
        self.assertEqual(answers["explain"]["pod"]["status"], "Unschedulable")
        self.assertIn("byPreemption", answers["capacity of one"]["workloads"][0]["room"])
        self.assertEqual(len(answers["resilience by node"]["losses"]), 12)


if __name__ == "__main__":
    unittest.main()
