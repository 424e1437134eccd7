"""Runs the lab as a person or a script would, and holds the shelf to what its paragraphs say."""

import csv
import io
import json
import shlex
import tempfile
import unittest
from pathlib import Path

from command_test import schedlab

SHOP = Path(__file__).parent.parent / "examples" / "shop"
SHELF = SHOP.parent / "policies"
DAY = SHOP / "nodes.yaml", SHOP / "load.yaml"
PACKED = "--policy", SHOP / "bin-packing.yaml"

# By file: a variant, an outcome, what that is of, and its verdict.
CLAIMS = {
    "spreading": [(1, "fullestZone", "", "Better"), (1, "waitMax", "", "Same"), (3, "waitP95", "load=large", "Worse")],
    "bin-packing": [(1, "cost", "", "Better"), (1, "waitMean", "", "Worse"), (3, "cost", "", "Same")],
    "gpu-packing": [
        (1, "waitP95", "load=training", "Better"),
        (1, "stranded", "nvidia.com/gpu", "Better"),
        (1, "stranded", "cpu", "Worse"),
        (3, "waitP95", "load=training", "WithinSpread"),
    ],
    "big-nodes-free": [(1, "waitMedian", "load=big", "Better"), (3, "waitMedian", "load=small", "Worse")],
    "cheapest-first": [(1, "cost", "", "Better"), (3, "fullestZone", "", "Worse")],
    "gangs": [(1, "waitP95", "load=single", "Better"), (1, "waitP95", "load=training", "Worse")],
    "shortest-job-first": [(1, "waitMean", "", "Better"), (1, "waitMax", "", "Worse"), (3, "waitMean", "", "WithinSpread")],
}


class LabTest(unittest.TestCase):
    def output(self, *arguments):
        done = schedlab("lab", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_each_policy_of_the_shelf_wins_and_loses_as_it_says(self):
        self.assertEqual({path.stem for path in SHELF.iterdir()}, set(CLAIMS))
        for name, claims in CLAIMS.items():
            report = json.loads(self.output(SHELF / f"{name}.yaml", "-o", "json"))
            self.assertEqual([one for one in report["diagnostics"] if one["severity"] != "note"], [])
            figures = {(one["name"], one.get("of", "")): one["figures"] for one in report["outcomes"]}
            for variant, outcome, of, verdict in claims:
                with self.subTest(name, outcome=outcome, of=of, variant=variant):
                    self.assertEqual(figures[outcome, of][variant]["verdict"], verdict)

    def test_one_thread_gives_the_same_bytes(self):
        arguments = *DAY, *PACKED, "-o", "json"
        self.assertEqual(self.output(*arguments), self.output(*arguments, "--one-thread"))

    def test_csv_has_the_figures_of_json(self):
        arguments = *DAY, "--sweep", "nodepool/general:count=3,6", "--seeds", "2", "--seed", "7", "-o"
        rows = list(csv.DictReader(io.StringIO(self.output(*arguments, "csv"))))
        figures = [one for outcome in json.loads(self.output(*arguments, "json"))["outcomes"] for one in outcome["figures"]]
        self.assertEqual(
            [(float(row["mean"]), row["verdict"], float(row["seed 8"])) for row in rows],
            [(one["mean"], one["verdict"], one["bySeed"]["8"]) for one in figures],
        )
        self.assertEqual([row["mean"] for row in rows if row["outcome"] == "nodes"], ["3", "6"])

    def test_the_flags_that_it_prints_explain_a_slow_pod(self):
        hints = [line[line.index("--explain") :] for line in self.output(*DAY, *PACKED).splitlines() if "--explain" in line]
        self.assertEqual(len(hints), 2)
        for hint in hints:
            self.assertRegex(self.output(*DAY, *PACKED, *shlex.split(hint)), r"^batch-\d+ is Pending because")

    def test_a_folder_gives_the_trace_that_a_load_names_and_no_other_table(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in "nodes.yaml", "trace.yaml", "jobs.csv":
                (Path(folder) / name).write_bytes((SHOP / name).read_bytes())
            (Path(folder) / "salaries.csv").write_text("who,much\n")
            done = schedlab("lab", folder)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            self.assertRegex(done.stdout, r"Pods +6\n")

    def test_what_is_wrong_ends_with_status_2(self):
        for arguments, words in [
            ([SHOP / "nodes.yaml"], "no Load"),
            ([SHOP / "nodes.yaml", SHOP / "trace.yaml"], "its trace is not in the input"),
            ([*DAY, "--policy", "absent.yaml"], "cannot read"),
            ([*DAY, "--seeds", "0"], "from 1 to 100"),
            ([*DAY, "--explain", "batch-1", "--at", "noon"], "--at takes a time"),
            ([*DAY, "--explain", "batch-1", "--at", "1h", "--of", "x"], 'called "x"'),
        ]:
            done = schedlab("lab", *arguments)
            self.assertEqual(done.returncode, 2, arguments)
            self.assertIn(words, done.stderr)


if __name__ == "__main__":
    unittest.main()
