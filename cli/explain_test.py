"""Runs `schedlab explain` as a person or a script would."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_test import EXAMPLE, EXAMPLES, schedlab


def as_json(*arguments, text=""):
    return json.loads(schedlab(*arguments, "-o", "json", text=text).stdout)


def applied(text, edits):
    lines = text.splitlines(keepends=True)
    for edit in reversed(edits):
        start = sum(map(len, lines[: edit["line"] - 1])) + edit["column"] - 1
        end = sum(map(len, lines[: edit["endLine"] - 1])) + edit["endColumn"] - 1
        text = text[:start] + edit["text"] + text[end:]
    return text


class ExplainTest(unittest.TestCase):
    def test_a_sentence_then_the_message_then_the_figures_then_fixes(self):
        done = schedlab("explain", "report", "-f", EXAMPLE)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(
            done.stdout,
            r"(?s)\Areport is Pending because free cpu is fragmented: [^\n]*\n\nKubernetes says\n  0/3 nodes are "
            r".*\n  general-0(,| and) general-1\n    Insufficient cpu: needs 2, [^\n]*pending-pod.yaml:\d+\]\n"
            r".*\nPreemption does not help"
            r".*\n  1\. Lower the cpu request of pod/report from 2 to 1500m\.\n"
            r".*\n     \+ +requests: \{cpu: 1500m, memory: 1Gi\}\n",
        )
        self.assertNotIn("Lower the", schedlab("explain", "report", EXAMPLE, "--no-fixes").stdout)

    def test_an_unknown_pod_or_fix_is_refused(self):
        done = schedlab("explain", "reprot", EXAMPLE)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("did you mean default/report? [unknown-pod]", done.stderr)
        done = schedlab("explain", "report", EXAMPLE, "--patch", "9")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("there is no fix 9", done.stderr)

    def test_every_pod_of_every_example_is_explained_and_every_fix_holds(self):
        proved = 0
        for example in sorted(EXAMPLES.glob("*.yaml")):
            by_fate = {(pod["status"], pod.get("workload")): pod for pod in as_json("run", example)["pods"]}
            for pod in by_fate.values():
                with self.subTest(example=example.name, pod=pod["name"]):
                    explanation = as_json("explain", f"{pod['namespace']}/{pod['name']}", example)
                    self.assertRegex(explanation["summary"], rf"\A{pod['name']} \w.*\w\)?\.\Z")
                    for fix in explanation.get("fixes", []):
                        after = as_json("run", "-", text=applied(example.read_text(), fix["edits"]))
                        places = [(f"{one['namespace']}/{one['name']}", one.get("node")) for one in after["pods"]]
                        self.assertIn((fix["pod"], fix["node"]), places)
                        proved += 1
        self.assertGreater(proved, 0)

    @unittest.skipUnless(shutil.which("patch"), "needs patch")
    def test_each_diff_does_what_its_edits_do(self):
        copy = Path(self.enterContext(tempfile.TemporaryDirectory())) / "copy.yaml"
        fixes = as_json("explain", "report", EXAMPLE)["fixes"]
        self.assertEqual(len(fixes), 4)
        for number, fix in enumerate(fixes, 1):
            shutil.copy(EXAMPLE, copy)
            diff = schedlab("explain", "report", EXAMPLE, "--patch", str(number)).stdout
            subprocess.run(["patch", "-s", "-F0", copy], input=diff, text=True, check=True)
            self.assertEqual(copy.read_text(), applied(EXAMPLE.read_text(), fix["edits"]))


if __name__ == "__main__":
    unittest.main()
