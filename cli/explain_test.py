"""Runs `schedlab explain` as a person or a script would."""

import contextlib
import gzip
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_test import EXAMPLE, EXAMPLES, NODE, POD, schedlab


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
            r".*\n  1\. Add 1 node to nodepool/general\.\n.*Cost: .*\n     \+count: 3\n"
            r".*\n  2\. Lower the cpu request of pod/report from 2 to 1500m\.\n.*Risk: ",
        )
        self.assertLessEqual(done.stdout.count("\n"), 40)
        wide = schedlab("explain", "report", EXAMPLE, "-o", "wide").stdout
        self.assertRegex(wide, r"(?s)\n     \+ +requests: \{cpu: 1500m, memory: 1Gi\}\n.*\n  4\. ")
        self.assertNotIn("Lower the", schedlab("explain", "report", EXAMPLE, "--no-fixes").stdout)

    def test_without_a_pod_it_explains_all_that_waits(self):
        picky = POD.replace('"no"', "picky") + "  nodeSelector: {disk: ssd}\n"
        large = "---\n".join(POD.replace('"no"', name).replace("1Gi", "1Ti") for name in ("one", "two"))
        text = f"{NODE}---\n{picky}---\n{large}"
        self.assertRegex(
            schedlab("explain", "-", text=text).stdout, r"(?s)\A3 pods are held up, by 2 causes.*memory.*disk=ssd"
        )
        waiting = as_json("explain", "-f", "-", text=text)
        self.assertEqual((waiting["kind"], [group["pods"] for group in waiting["groups"]]), ("Waiting", [2, 1]))
        self.assertRegex(schedlab("explain", EXAMPLE).stdout, "free cpu is fragmented")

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


@unittest.skipUnless(shutil.which("patch") and shutil.which("git"), "needs patch and git")
class PatchTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "work"
        self.folder.mkdir()
        self.enterContext(contextlib.chdir(self.folder))
        self.text = EXAMPLE.read_text()

    def patch(self, *arguments, data=b"", fix=1):
        command = [os.environ["SCHEDLAB"], "explain", "report", *arguments, "--patch", str(fix)]
        return subprocess.run(command, input=data, capture_output=True)

    def assert_applies(self, file, before, after, *arguments, fix=1):
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        for tool in (["git", "apply"], ["patch", "-p0", "-F0", "--batch"]):
            Path(file).write_bytes(before)
            done = self.patch(*(arguments or [file]), fix=fix)
            self.assertEqual(done.returncode, 0, done.stderr)
            subprocess.run(tool, input=done.stdout, check=True, capture_output=True)
            self.assertEqual(Path(file).read_bytes(), after, tool)

    def test_each_does_what_its_edits_do(self):
        fixes = as_json("explain", "report", EXAMPLE)["fixes"]
        self.assertEqual(len(fixes), 4)
        for number, fix in enumerate(fixes, 1):
            self.assert_applies("in.yaml", self.text.encode(), applied(self.text, fix["edits"]).encode(), fix=number)

    def fixed(self):
        return applied(self.text, as_json("explain", "report", EXAMPLE)["fixes"][0]["edits"])

    def test_any_path(self):
        before, after = self.text.encode(), self.fixed().encode()
        for name in (
            "a b.yaml",
            "a/b c/d.yaml",
            'a\t"\\\n é.yaml',
            os.fsdecode(b"caf\xe9.yaml"),
            self.folder / "e/f.yaml",
        ):
            with self.subTest(name):
                self.assert_applies(name, before, after)
        Path("link").symlink_to("e")
        for given in ("link/f.yaml", "link", "../work/e/./f.yaml"):
            with self.subTest(given):
                self.assert_applies("e/f.yaml", before, after, given)

    def test_any_form_of_utf8(self):
        near_the_top = self.text.index("apiVersion")
        for name, save in {
            "CRLF": lambda text: text.replace("\n", "\r\n"),
            "no final newline": str.rstrip,
            "a long line": lambda text: text.replace("memory: 1Gi}", "memory: 1Gi} # " + "x" * 3000),
            "byte-order mark": lambda text: "\ufeff" + text[near_the_top:],
        }.items():
            with self.subTest(name):
                self.assert_applies("in.yaml", save(self.text).encode(), save(self.fixed()).encode())
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "report"}}
        pod["spec"] = {"schedulerName": "x", "containers": [{"name": "c", "image": "x" * 3000}]}
        one_line = "\ufeff" + json.dumps(pod)
        Path("nodes.yaml").write_text(NODE)
        after = one_line.replace('"schedulerName": "x"', '"schedulerName": "default-scheduler"')
        self.assert_applies("pod.json", one_line.encode(), after.encode(), "nodes.yaml", "pod.json")

    def test_it_says_why_there_is_none(self):
        data = self.text.encode()
        Path("../outside.yaml").write_bytes(data)
        Path("in.yaml.gz").write_bytes(gzip.compress(data))
        Path("wide.yaml").write_bytes(self.text.encode("utf-16"))
        Path("old-mac.yaml").write_bytes(data.replace(b"\n", b"\r"))
        Path("link.txt").write_text(schedlab("share", EXAMPLE).stdout)
        for given, cause in [
            ("../outside.yaml", "outside the current folder"),
            ("in.yaml.gz", "gzip"),
            ("wide.yaml", "UTF-16"),
            ("old-mac.yaml", "carriage return"),
            ("link.txt", "a link"),
            ("-", "a pipe"),
        ]:
            with self.subTest(given):
                done = self.patch(given, data=data)
                self.assertEqual((done.returncode, done.stdout), (2, b""))
                self.assertRegex(done.stderr.decode(), rf"no patch can change this file: .*{cause}.*\[no-patch\]")


if __name__ == "__main__":
    unittest.main()
