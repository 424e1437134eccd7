"""Runs scale-down, nodes and savings, and the other commands on pools that grow, as a person or a script would."""

import json
import unittest

from command_test import schedlab
from what_if_test import deployment, pool

BUDGET = """---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 4, selector: {matchLabels: {app: web}}}
"""


def autoscaled(count):
    return pool(count) + "autoscaling: {min: 1, max: 6}\nprice: 0.25\n"


class PoolsTest(unittest.TestCase):
    def output(self, command, text, *arguments):
        done = schedlab(command, "-", *arguments, text=text)
        codes = [line.rsplit(" ", 1)[1] for line in done.stderr.splitlines()]
        self.assertEqual((done.returncode, codes), (0, ["[budget-allows-no-eviction]"] * (BUDGET in text)))
        return done.stdout

    def test_each_command_counts_new_nodes_and_their_cost(self):
        text = autoscaled(1) + deployment("web", 3, 3)
        for command in "run", "check":
            self.assertIn("2 nodes added (general +2): 0.500 more an hour.", self.output(command, text))
        self.assertRegex(self.output("capacity", text), r"deployment/web +3 +3 +3 \(0.750/h\)")
        self.assertRegex(self.output("resilience", text), r"1 \(0.250/h\)")
        self.assertEqual(json.loads(self.output("run", text, "-o", "json"))["pools"][0]["added"], 2)

    def test_scale_down_leads_with_the_fix(self):
        text = self.output("scale-down", autoscaled(4) + deployment("web", 4, 1) + BUDGET)
        self.assertRegex(text, r"(?s)^0 of 4 nodes can go.*1\. Set minAvailable.*saves 0.250 an hour.*NotEnoughPdb")

    def test_scale_down_says_when_another_node_would_go_first(self):
        text = autoscaled(4) + deployment("web", 4, 1) + BUDGET
        self.assertIn("A change that frees it", self.output("scale-down", text, "--node", "general-0"))
        self.assertIn("another node would go in its place", self.output("scale-down", text, "--node", "general-3"))
        self.assertNotIn("minAvailable", self.output("scale-down", text, "--no-fixes"))

    def test_nodes_gives_each_pool_its_cost(self):
        text = self.output("nodes", autoscaled(2) + deployment("web", 2, 1))
        self.assertIn("general: 2 nodes, of 1 to 6, 0.500 an hour, of which 0.375 is idle", text)

    def test_savings_sets_the_states_side_by_side(self):
        apps = "".join(deployment(f"app{i}", 1, 1) for i in range(12))
        text = self.output("savings", autoscaled(4) + apps, "--scoring", "MostAllocated")
        self.assertRegex(text, r"Cost an hour +1.000 +1.000 +0.750")

    def test_savings_prices_the_old_nodes_at_their_own_price(self):
        text = autoscaled(4) + deployment("web", 4, 3)
        savings = json.loads(self.output("savings", text, "--size", "general:cpu=16,price=1.5", "-o", "json"))
        (pool,) = savings["changed"]["pools"]
        self.assertEqual((savings["today"]["cost"], pool["nodes"], pool["cost"], pool["costChange"]), (1, 1, 1.5, 0.5))

    def test_a_question_about_what_is_not_there_is_refused(self):
        for arguments in ("scale-down", "--node", "x"), ("nodes", "--pool", "x"), ("savings", "--size", "x:cpu=8"):
            done = schedlab(*arguments, "-", text=autoscaled(1))
            self.assertEqual(done.returncode, 2)
            self.assertIn("[bad-question]", done.stderr)


if __name__ == "__main__":
    unittest.main()
