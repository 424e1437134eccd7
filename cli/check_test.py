"""Runs `schedlab check` as a CI job would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from command_test import EXAMPLES, NODE, POD, schedlab

TOO_BIG = POD.replace("1Gi", "9Gi")

# What each example is told of if it stops before its remedy.
LINTS = {
    "claim-of-pinned-pod": {"claim-never-binds"},
    "claims-in-two-zones": {"volumes-share-no-node"},
    "daemon-set-full-node": {"daemon-cannot-preempt"},
    "kubelet-victim-order": {"kubelet-ignores-priority"},
    "memory-in-millibytes": {"unlikely-quantity"},
    "preemption-and-affinity": {"rule-blocks-preemption", "selector-matches-nothing"},
    "preemption-and-extender": {"preemption-ignores-extender"},
    "priority-mismatch": {"failed-create"},
    "rollout-anti-affinity": {"rollout-has-no-room"},
    "sidecar-before-init": {"sidecar-raises-request"},
    "spread-after-rollout": {"spread-counts-old-pods"},
    "spread-drained-node": {"spread-counts-tainted-nodes"},
    "spread-empty-zone": {"spread-lacks-domains"},
    "spread-tainted-node": {"spread-counts-tainted-nodes"},
    "spread-without-selector": {"spread-without-selector"},
    "volume-attach-limit": {"attach-limit-reached"},
}


def scenario(*expectations):
    steps = [{"expect": expectation} for expectation in expectations]
    return "---\n" + json.dumps({"apiVersion": "schedlab/v1", "kind": "Scenario", "steps": steps}) + "\n"


def codes(text):
    return {one["code"] for one in json.loads(schedlab("run", "-", "-o", "json", text=text).stdout)["diagnostics"]}


class CheckTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.nodes = self.write("nodes.yaml", NODE)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def test_exit_statuses(self):
        for text, status, last_line in [
            (POD, 0, "Passed: 1 of 1 check passed"),
            (TOO_BIG, 1, "Failed: 0 of 1 check passed"),
            (TOO_BIG + scenario({"unschedulable": 1}), 0, "Passed"),
            (POD + scenario({"scheduled": 1}, {"unschedulable": 1}), 1, "Failed: 1 of 2 checks passed"),
            (TOO_BIG + "---\n[", 2, "Input was refused"),
        ]:
            with self.subTest(last_line):
                done = schedlab("check", self.nodes, "-", text=text)
                self.assertEqual(done.returncode, status)
                self.assertTrue(done.stdout.splitlines()[-1].startswith(last_line), done.stdout)
                for output in ["json", "yaml", "junit", "github"]:
                    self.assertEqual(schedlab("check", self.nodes, "-", "-o", output, text=text).returncode, status)

    def test_what_cannot_be_done_ends_with_status_2(self):
        absent = self.folder / "absent" / "file"
        for arguments, cause in [
            (["--baseline", absent], "cannot read the file"),
            (["--junit", absent], "cannot write the file"),
            (["--seeds", "0"], "at least 1"),
        ]:
            with self.subTest(cause):
                done = schedlab("check", self.nodes, *arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)

    def test_names_a_seed_that_fails(self):
        text = NODE.replace("allocatable", "count: 2, allocatable") + "---\n" + POD + scenario({"onNodes": ["one-0"]})
        done = schedlab("check", "-", "--seeds", "20", text=text)
        self.assertRegex(done.stdout, r"is on one-1 \(under \d+ of 20 seeds; see it with --seed \d+\)")
        seed = done.stdout.split("--seed ")[1].split(")")[0]
        self.assertEqual(schedlab("check", "-", "--seed", seed, text=text).returncode, 1)

    def test_a_baseline_forgives_its_own_pending_pods(self):
        dump = self.write("dump.yaml", NODE + "---\n" + TOO_BIG)
        for memory, status in [("1Gi", 0), ("9Gi", 1)]:
            self.write("change.yaml", POD.replace('"no"', "new").replace("1Gi", memory))
            done = schedlab("check", "--baseline", dump, self.folder, "-o", "json")
            self.assertEqual(done.returncode, status)
            self.assertIn(
                ("pod/no in default", "Known"), [(c["name"], c["status"]) for c in json.loads(done.stdout)["cases"]]
            )

    def test_junit_holds_any_text(self):
        text = '<a href="x">&é]]>'
        file = self.write(
            '<&"\x01\udcff.yaml', POD + scenario({"scheduled": 1}, {"message": text + "\ufffe"}) + "---\n["
        )
        # Standard error has the file's name as it is, which is not text.
        arguments = ["check", self.nodes, file, "--junit", self.folder / "report.xml", "-o", "junit"]
        done = subprocess.run([os.environ["SCHEDLAB"], *arguments], capture_output=True)
        self.assertEqual(done.stdout, (self.folder / "report.xml").read_bytes())
        suite = ElementTree.parse(self.folder / "report.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ["tests", "failures", "errors"]], ["3", "1", "1"])
        refused, passed, failed = suite
        self.assertEqual(
            [[part.tag for part in case] for case in (refused, passed, failed)], [["error"], [], ["failure"]]
        )
        self.assertIn("&é]]>", failed.get("name"))
        self.assertTrue(failed.get("file").endswith('<&"\ufffd\ufffd.yaml'))

    def test_annotations_cannot_be_broken_out_of(self):
        file = self.write("a,b:%\n::stop.yaml", POD.replace("1Gi", "1m") + scenario({"message": "100%"}))
        done = schedlab("check", self.nodes, file, "-o", "github")
        warning, error, _ = done.stdout.splitlines()
        place = f"file={self.folder}/a%2Cb%3A%25%0A%3A%3Astop.yaml"
        self.assertTrue(warning.startswith(f"::warning {place},line=8,col=30,title=unlikely-quantity::Pod"), warning)
        self.assertTrue(error.startswith(f"::error {place},line=10,"), error)
        self.assertIn("100%25", error)
        self.assertEqual(done.stderr, "")


class ExamplesTest(unittest.TestCase):
    def test_every_example_meets_its_expectations_under_many_seeds(self):
        for example in sorted(EXAMPLES.glob("*.yaml")):
            with self.subTest(example.name):
                done = schedlab("check", example, "--seeds", "25")
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                self.assertRegex(done.stdout, r"Passed +step \d+: expect")

    def test_a_trap_is_linted_until_its_remedy(self):
        for name, expected in LINTS.items():
            with self.subTest(name):
                text = (EXAMPLES / f"{name}.yaml").read_text()
                self.assertEqual(codes(text[: text.index("  # The remedy.")]), expected)
                # That a pod could not be made is a matter of record.
                self.assertEqual(codes(text) - {"failed-create"}, set())


if __name__ == "__main__":
    unittest.main()
