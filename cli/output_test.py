"""Users' text stays text in every format, and files are written whole or not at all."""

import gzip
import json
import os
import re
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

NASTY = "a\"'\\<b>&amp;]]>`|*@x%0A\n::error::\r\t\x1b[2J\x7f\x85\x9b \u2028 \u202e #: é😀"
STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u202e]")


def schedlab(*arguments, **options):
    return subprocess.run([os.environ["SCHEDLAB"], *arguments], capture_output=True, **options)


def profile(name):
    return {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "profiles": [{"schedulerName": name}],
    }


def scenario(text):
    """`text` names a pod, which is refused for it, and a profile, which schedules another."""
    pod = {"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "app", "image": "app"}]}}
    return json.dumps(
        [
            {"apiVersion": "schedlab/v1", "kind": "NodePool", "metadata": {"name": "a"}, "allocatable": {"cpu": 1}},
            {**pod, "metadata": {"name": text}},
            {**pod, "metadata": {"name": "web"}, "spec": {**pod["spec"], "schedulerName": text}},
            {**pod, "metadata": {"name": "lost"}, "spec": {**pod["spec"], "schedulerName": text + "2"}},
            profile(text),
        ]
    )


class OutputTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / os.fsdecode(b"caf\xe9\n::x,\x1b.json")
        self.file.write_text(scenario(NASTY))

    def test_json(self):
        result = json.loads(schedlab("run", self.file, "-o", "json").stdout.decode())
        self.assertIn(NASTY, [pod["name"] for pod in result["pods"]])
        self.assertTrue(result["diagnostics"][0]["file"].endswith("caf\ufffd\n::x,\x1b.json"))

    def test_an_argument_that_is_not_utf8(self):
        for output in ("json", "yaml"):
            self.assertIn("\ufffd", schedlab("run", self.file, "-n", b"\xff", "-o", output).stdout.decode())

    def test_yaml_reads_back_as_the_same_text(self):
        for text in (NASTY, "~", "no", "1e3", ".inf", "<<", "- a", "a: b", " a", "a #b", "*a", "\x7f", "a \u2028 b"):
            with self.subTest(text):
                written = schedlab("config", "-", "-o", "yaml", input=json.dumps(profile(text)).encode()).stdout
                self.assertNotRegex(written.decode(), STEERING)
                again = json.loads(schedlab("config", "-", "-o", "json", input=written).stdout)
                self.assertEqual(again["profiles"][0]["schedulerName"], text)

    def test_junit(self):
        report = ElementTree.fromstring(schedlab("check", self.file, "-o", "junit").stdout)
        self.assertEqual(
            {one.tag for one in report.iter()}, {"testsuites", "testsuite", "testcase", "error", "failure"}
        )
        self.assertIn("<b>&amp;]]>", report.find(".//error").get("message"))

    def test_github_annotations(self):
        *annotations, verdict = schedlab("check", self.file, "-o", "github").stdout.decode().splitlines()
        self.assertTrue(annotations and verdict.startswith("Input was refused"))
        for line in annotations:
            self.assertRegex(line, r"^::(error|warning) file=[^,:]+%0A%3A%3Ax%2C[^,:]+,line=1,col=\d+,title=[^,:]+::")

    def test_markdown(self):
        text = schedlab("share", self.file, "--hide", "nothing", "-o", "markdown").stdout.decode()
        self.assertIn("@x", text)
        self.assertNotRegex(text, STEERING)
        outside_code = re.sub(r"(`+).*?(?<!`)\1(?!`)", "", text)
        self.assertNotRegex(outside_code, "<b>|@x|::error")

    def test_prometheus_labels(self):
        schedlab("run", self.file, "--metrics", self.folder / "metrics")
        lines = [line for line in (self.folder / "metrics").read_bytes().decode().split("\n") if "profile=" in line]
        self.assertTrue(lines)
        for line in lines:
            value = re.search(r'profile="((?:[^"\\]|\\["\\n])*)"[,}]', line)[1]
            self.assertEqual(re.sub(r"\\(.)", lambda escape: escape[1].replace("n", "\n"), value), NASTY)

    def test_the_terminal(self):
        for command in (
            ["run", "--explain", "--events", "-o", "wide"],
            ["explain", "lost"],
            ["explain", "web"],
            ["check"],
            ["capacity"],
            ["resilience"],
            ["diff", "--after-kubernetes", "1.33", "-f"],
        ):
            with self.subTest(command):
                done = schedlab(*command, self.file)
                shown = (done.stdout + done.stderr).decode()
                self.assertIn("\\x1b", shown)
                self.assertNotRegex(shown, STEERING)
                self.assertNotRegex(shown, "(?m)^::")

    def test_a_full_disk_leaves_the_old_file(self):
        def fill_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        old, link = self.folder / "old", self.folder / "link"
        old.write_text("before")
        link.symlink_to(old)
        for command, flag in (("run", "--metrics"), ("check", "--junit"), ("share", "--save")):
            for target in (old, link, self.folder / "new"):
                with self.subTest(flag, target=target.name):
                    done = schedlab(command, self.file, flag, target, preexec_fn=fill_disk)
                    self.assertIn(b"cannot write the file", done.stderr)
                    self.assertEqual(old.read_text(), "before")
                    self.assertEqual(set(self.folder.iterdir()), {self.file, old, link})

    def test_no_flag_overwrites_an_input_or_manifests(self):
        def write(name, data):
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(data)
            return self.folder / name

        text = scenario("a").encode()
        given, values = write("in/given", text), write("chart/settings.json", b'{"replicas": 1}')
        write("chart/app.json", text)
        (self.folder / "soft").symlink_to(given)
        (self.folder / "hard").hardlink_to(given)
        saved = self.folder / "saved.json"
        schedlab("share", given, "--save", saved)
        inputs = [given, self.folder / "chart/../in/given", self.folder / "soft", self.folder / "hard"]
        others = [
            write("other.txt", text),
            write("other.gz", gzip.compress(text)),
            write("wide", scenario("a").encode("utf-16")),
            write("broken", b"apiVersion: v1\n\tkind: Pod"),
            write("values.yaml", b"replicas: 1"),
            write("values.YML.xz", b"packed"),
            write("link.txt", schedlab("share", given).stdout),
        ]
        cases = [(target, given, "it is one of the inputs") for target in inputs]
        cases += [(given, "-", "it is one of the inputs"), (values, values.parent, "it is one of the inputs")]
        cases += [(saved, saved, "it is one of the inputs")]
        cases += [(target, given, "it holds manifests") for target in others]
        for command, flag in (("run", "--metrics"), ("check", "--junit"), ("share", "--save")):
            for target, source, cause in cases + ([] if flag == "--save" else [(saved, given, "it holds manifests")]):
                with self.subTest(flag, target=target.name, source=source), given.open() as stdin:
                    before = target.read_bytes()
                    done = schedlab(command, flag, target, source, stdin=stdin)
                    self.assertEqual((done.returncode, target.read_bytes()), (2, before))
                    self.assertIn(f"the file is not overwritten, as {cause}", done.stderr.decode())
        self.assertIn(b"one of the inputs", schedlab("check", "--baseline", given, others[0], "--junit", given).stderr)

    def test_each_flag_replaces_what_it_wrote_before(self):
        self.file.write_text(scenario("a") + '\n{"apiVersion": "v2", "kind": "Pod"}')
        for command, flag in (("run", "--metrics"), ("check", "--junit"), ("share", "--save")):
            with self.subTest(flag):
                target = self.folder / command
                schedlab(command, self.file, flag, target)
                first = target.stat().st_ino
                self.assertNotIn(b"unwritable", schedlab(command, self.file, flag, target).stderr)
                self.assertNotEqual(target.stat().st_ino, first)

    def test_a_replaced_file_keeps_its_links_and_permissions(self):
        old, link = self.folder / "old", self.folder / "link"
        old.touch(0o600)
        link.symlink_to(old)
        schedlab("check", self.file, "--junit", link)
        self.assertTrue(link.is_symlink() and old.read_text().startswith("<?xml"))
        self.assertEqual(old.stat().st_mode & 0o777, 0o600)

    def test_a_link_to_a_new_file_is_followed(self):
        link, loop = self.folder / "link", self.folder / "loop"
        link.symlink_to("new")
        schedlab("check", self.file, "--junit", link)
        self.assertTrue(link.is_symlink() and (self.folder / "new").read_text().startswith("<?xml"))
        loop.symlink_to("loop")
        self.assertIn(b"cannot write the file", schedlab("check", self.file, "--junit", loop).stderr)

    def test_a_stream_is_written_in_place(self):
        self.assertIn(b"<?xml", schedlab("check", self.file, "--junit", "/dev/stderr").stderr)


if __name__ == "__main__":
    unittest.main()
