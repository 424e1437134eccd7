"""Makes links and shared files, and opens them."""

import base64
import json
import random
import re
import tempfile
import unittest
import zlib
from pathlib import Path

from command_test import EXAMPLE, EXAMPLES, NODE, POD, schedlab

STORED = EXAMPLES.parent / "promises"
SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}\n"


def link_of(data):
    return f"https://example.com/#v1.{base64.urlsafe_b64encode(data).decode().rstrip('=')}.end"


def contents_of(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("#")[1].split(".")[1] + "==")))


def result_of(*arguments, text=""):
    return json.loads(schedlab("run", *arguments, "-o", "json", text=text).stdout)


def filler(size):
    return f"{NODE}# {random.Random(1).randbytes(size).hex()}\n"


class ShareTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def share(self, *arguments, text=""):
        done = schedlab("share", *arguments, text=text)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.strip()

    def test_a_link_reproduces_the_result_exactly(self):
        flags = ["--seed", "7", "--kubernetes", "1.32", "-n", "shop"]
        link = self.share(EXAMPLE, "--hide", "nothing", *flags)
        self.assertEqual(result_of(link, "--explain"), result_of(EXAMPLE, "--explain", *flags))

    def test_flags_win_over_the_link(self):
        result = result_of(self.share(EXAMPLE, "--seed", "7", "--kubernetes", "1.32"), "--seed", "8")
        self.assertEqual((result["seed"], result["kubernetes"]), (8, "1.32"))

    def test_hiding_changes_the_outcome_of_no_example(self):
        for example in sorted([*EXAMPLES.glob("*.yaml"), *STORED.glob("*.yaml")]):
            for hide in ("secrets", "names"):
                with self.subTest(example=example.name, hide=hide):
                    done = schedlab("share", example, "--hide", hide)
                    self.assertIn("#v1.", done.stdout)
                    self.assertNotIn("outcome-differs", done.stderr)

    def test_secrets_are_hidden_unless_told_otherwise(self):
        done = schedlab("share", "-", text=f"{NODE}---\n{SECRET}")
        self.assertNotIn("hunter2", str(contents_of(done.stdout)))
        self.assertIn("1 Secret left out", done.stderr)
        self.assertIn("hunter2", str(contents_of(self.share("-", "--hide", "nothing", text=SECRET))))

    def test_the_folders_of_files_are_hidden(self):
        for name, text in (("hunter2/a/in.yaml", NODE), ("hunter2/b/in.yaml", POD), ("key=hunter2.yaml", "")):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        link = self.share(self.folder)
        self.assertEqual([one["name"] for one in contents_of(link)["files"]], ["in.yaml", "in-2.yaml", "file-3.yaml"])
        self.assertNotIn("hunter2", self.share(self.folder, "-o", "markdown"))

    def test_says_when_the_hidden_form_differs(self):
        done = schedlab("share", "-", text=f"{NODE}---\na: 'b\n")
        self.assertIn("errors of the kind syntax: 0 instead of 1 [outcome-differs]", done.stderr)
        self.assertEqual(done.returncode, 2)
        self.assertIn("#v1.", done.stdout)

    def test_the_page_and_the_selection(self):
        link = self.share(EXAMPLE, "--page", "https://example.com/lab/#old", "--select", "report")
        self.assertTrue(link.startswith("https://example.com/lab/#v1."))
        self.assertEqual(contents_of(link)["selection"], {"pod": "default/report"})
        for wrong in (["--select", "nobody"], ["--page", "example.com"], [self.folder / "missing.yaml"]):
            done = schedlab("share", EXAMPLE, *wrong)
            self.assertEqual((done.returncode, done.stdout), (2, ""))

    def test_every_command_takes_a_link(self):
        text = (STORED / "v1.link").read_text()
        commands = re.findall(r"^  ([a-z]+) {2,}", schedlab("--help").stdout, re.MULTILINE)
        self.assertIn("capacity", commands)
        before = {"diff": [text], "explain": ["shop/report"], "capacity": ["--pool", "general"]}
        before["lab"] = [Path(__file__).parent.parent / "examples/shop/load.yaml", "--seeds", "1"]
        for command in set(commands) - {"serve", "share", "config", "dump", "fixtures"}:
            with self.subTest(command=command):
                done = schedlab(command, *before.get(command, []), text, "-o", "json")
                self.assertIn(done.returncode, (0, 1), done.stderr)
                answer = json.loads(done.stdout)
                self.assertEqual(answer.get("after", answer)["kubernetes"], "1.33")
        self.assertIn("MostAllocated", schedlab("config", text).stdout)

    def test_version_1_always_opens(self):
        link = (STORED / "v1.link").read_text()
        for given, text in ((link, ""), (STORED / "v1.link", ""), ("-", link), (STORED / "v1.json", "")):
            result = result_of(given, text=text)
            self.assertEqual((result["kubernetes"], result["seed"]), ("1.33", 5))
            self.assertEqual(
                [(pod["namespace"], pod["name"], pod.get("node")) for pod in result["pods"]],
                [("shop", "web", "general-0"), ("shop", "api", "general-0"), ("shop", "report", None)],
            )

    def test_only_keeps_what_one_pod_needs(self):
        link = schedlab("share", EXAMPLE, "--only", "report").stdout
        self.assertEqual([pod["name"] for pod in result_of(link)["pods"]], ["report"])
        whole, cut = (json.loads(schedlab("explain", "report", one, "-o", "json").stdout) for one in (EXAMPLE, link))
        self.assertEqual((cut["summary"], cut["message"]), (whole["summary"], whole["message"]))
        hidden = schedlab("share", EXAMPLE, "--only", "report", "--hide", "names").stdout
        self.assertRegex(told := schedlab("explain", hidden).stdout, "free cpu is fragmented")
        self.assertNotRegex(told, "report|general|dedicated")
        self.assertIn("[unknown-pod]", schedlab("share", EXAMPLE, "--only", "reprot").stderr)

    def test_a_long_link_offers_a_file(self):
        done = schedlab("share", "-", "--hide", "nothing", text=filler(4000))
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, "chat tools may cut it; --only POD .* --save FILE")

        text = f"{filler(800_000)}---\n{POD}"
        done = schedlab("share", "-", "--hide", "nothing", text=text)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertRegex(done.stderr, "no link can hold this much; .* --save FILE")

        saved = self.folder / "scenario.json"
        self.share("-", "--hide", "nothing", "--save", saved, text=text)
        self.assertEqual(result_of(saved), result_of("-", text=text))

    def test_a_bad_link_is_refused_with_its_cause(self):
        link = self.share(EXAMPLE)
        whole = zlib.compress(json.dumps(contents_of(link)).encode())
        for code, bad in [
            ("link-cut", link[:-20]),
            ("link-corrupt", link[:-60] + link[-52:]),
            ("link-corrupt", link_of(whole[:-1] + bytes([whole[-1] ^ 1]))),
            ("link-corrupt", link_of(whole + b"more")),
            ("link-corrupt", link_of(b"")),
            ("link-corrupt", link_of(zlib.compress(b"[]"))),
            ("link-version", link.replace("#v1.", "#v2.")),
            ("not-a-link", "https://example.com/pods.yaml"),
            ("input-limit", link_of(zlib.compress(b" " * (33 << 20)))),
        ]:
            with self.subTest(code=code):
                done = schedlab("run", bad)
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, rf"^<link>: error: .* \[{code}\]\n$")

    def test_markdown_holds_the_link_and_keeps_text_as_text(self):
        pod = POD.replace('"no"', '"@team|`x`\\n<b>"')
        text = f"{NODE}---\n{pod}---\n{POD}"
        lines = schedlab("share", "-", "-o", "markdown", "--hide", "nothing", text=text).stdout.splitlines()
        self.assertEqual(lines[0], "### schedlab: 1 Rejected, 1 Scheduled")
        self.assertRegex(lines[2], r"^Kubernetes 1.34, seed 1. \[Open it in the playground\]\(http\S+\.end\)\.$")
        self.assertIn("| `default/no` | `one-0` |  |", lines)
        self.assertTrue(any(line.startswith("| `` default/@team\\|`x` <b> `` | Rejected |") for line in lines))


if __name__ == "__main__":
    unittest.main()
