"""Runs the command as a person or a script would."""

import json
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "fixtures" / "examples"
EXAMPLE = EXAMPLES / "pending-pod.yaml"
NODE = "{apiVersion: schedlab/v1, kind: NodePool, metadata: {name: one}, allocatable: {cpu: 4, memory: 8Gi}}\n"
POD = """\
apiVersion: v1
kind: Pod
metadata: {name: "no"}
spec:
  containers:
    - name: app
      image: app
      resources: {requests: {memory: 1Gi}}
"""


def schedlab(*arguments, text=""):
    return subprocess.run([os.environ["SCHEDLAB"], *arguments], input=text, text=True, capture_output=True)


def on_terminal(*arguments, **environment):
    """What a terminal is sent. It must be little, as nobody reads until the command ends."""
    ours, theirs = pty.openpty()
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
        subprocess.run([os.environ["SCHEDLAB"], *arguments], stdout=terminal, env=env, check=True)
        text = b""
        while not text.endswith(b").\r\n"):
            text += screen.read(4096)
        return text.decode()


def outcomes(done):
    return {pod["name"]: pod["status"] for pod in json.loads(done.stdout)["pods"]}


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_pending_pod_is_an_answer(self):
        done = schedlab("run", EXAMPLE, "--explain")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(done.stdout, r"\ndefault +report +Unschedulable +<none>\n")
        self.assertIn("default/report: 0/3 nodes are available: 1 node(s) had untolerated taint(s)", done.stdout)
        self.assertRegex(done.stdout, r"general-\d +Filtered +NodeResourcesFit +Insufficient cpu: needs 2, 1 of 4 free")
        self.assertTrue(done.stdout.endswith("2 Scheduled, 1 Unschedulable (Kubernetes 1.34, seed 1).\n"))

    def test_bad_input_names_its_place_and_the_rest_runs(self):
        bad = self.folder / "bad.yaml"
        bad.write_text(POD.replace("1Gi", "1GB"))
        done = schedlab("run", EXAMPLE, bad, "-o", "json")
        self.assertEqual(done.returncode, 2)
        self.assertTrue(done.stderr.startswith(f"{bad}:8:30: error: "), done.stderr)
        self.assertEqual(outcomes(done)["no"], "Rejected")
        self.assertEqual(outcomes(done)["web"], "Scheduled")

    def test_reads_folders_and_standard_input(self):
        (self.folder / "deep" / ".git").mkdir(parents=True)
        (self.folder / "deep" / "pod.yml").write_text(POD)
        (self.folder / "deep" / "notes.txt").write_text("not: [yaml")
        (self.folder / "deep" / ".git" / "hidden.yaml").write_text("not: [yaml")
        done = schedlab("run", self.folder, "-", "-o", "json", "-n", "shop", "--seed", "9", text=NODE)
        result = json.loads(done.stdout)
        self.assertEqual((done.returncode, result["seed"]), (0, 9))
        self.assertEqual([(pod["namespace"], pod["node"]) for pod in result["pods"]], [("shop", "one-0")])

    def test_files_count_in_their_order_with_or_without_f(self):
        small, large = self.folder / "small.yaml", self.folder / "large.yaml"
        small.write_text(NODE.replace("8Gi", "100Mi"))
        large.write_text(NODE)
        for arguments, status in [
            (["-f", small, large, "-f", "-"], "Scheduled"),
            ([large, "--filename", small, "-"], "Unschedulable"),
            (["-f", large, small, "-"], "Unschedulable"),
        ]:
            with self.subTest(arguments):
                self.assertEqual(outcomes(schedlab("run", *arguments, "-o", "json", text=POD)), {"no": status})

    def test_colour_is_for_a_terminal_that_wants_it(self):
        self.assertIn("\x1b[31mUnschedulable\x1b[0m   <none>", on_terminal("run", EXAMPLE))
        self.assertNotIn("\x1b", on_terminal("run", EXAMPLE, NO_COLOR="1"))
        self.assertNotIn("\x1b", on_terminal("run", EXAMPLE, TERM="dumb"))

    def test_yaml_output_keeps_strings_strings(self):
        done = schedlab("run", "-", "-o", "yaml", text=NODE + "---\n" + POD)
        self.assertIn('kubernetes: "1.34"\nseed: 1\n', done.stdout)
        self.assertIn('    name: "no"\n    status: Scheduled\n', done.stdout)

    def test_what_cannot_be_done_ends_with_status_2(self):
        for arguments, cause in [
            (["run", self.folder / "absent.yaml"], "cannot read the file: No such file"),
            (["run", self.folder], "the folder has no .yaml"),
            (["run", EXAMPLE, "--kubernetes", "1.2"], 'does not model Kubernetes "1.2"'),
            (["run", EXAMPLE, "--metrics", self.folder / "absent" / "m"], "cannot write the file"),
            (["run", EXAMPLE, "--seed", "-1"], "--seed"),
            (["run", EXAMPLE, "--call-extender-binds"], "requires --call-extenders"),
            (["run"], "FILE is required"),
        ]:
            with self.subTest(arguments):
                done = schedlab(*arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)

    def test_explanations_come_in_the_order_of_the_pods_however_many_there_are(self):
        pool = {"apiVersion": "schedlab/v1", "kind": "NodePool", "metadata": {"name": "p"}, "count": 2000}
        objects = [pool | {"allocatable": {"cpu": 4, "memory": "8Gi"}}]
        objects += [
            {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "up"}, "value": 9}
        ]
        for i in range(60):
            spec = {"containers": [{"name": "c", "image": "a"}], "priorityClassName": ["", "up", "absent"][i % 3]}
            objects.append({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": f"p{i}"}, "spec": spec})
        plain = json.loads(schedlab("run", "-", "-o", "json", text=json.dumps(objects)).stdout)
        explained = json.loads(schedlab("run", "-", "-o", "json", "--explain", text=json.dumps(objects)).stdout)
        for pod in explained["pods"][:40]:
            totals = {node["name"]: node.get("total", 0) for node in pod.pop("nodes")}
            self.assertEqual((len(totals), totals[pod["node"]]), (2000, max(totals.values())))
        for pod in plain["pods"][:40] + explained["pods"][:40]:
            del pod["tie"]["nodes"]
        self.assertEqual(explained, plain)

    def test_much_yaml_gets_a_note_and_much_json_none(self):
        node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "status": {"allocatable": {"pods": 9}}}
        text = json.dumps(node) + (" " * 999 + "\n") * 9000
        self.assertNotIn("[slow-yaml]", schedlab("run", "-", text=text).stderr)
        self.assertIn("[slow-yaml]", schedlab("run", "-", text="# YAML\n" + text).stderr)

    def test_empty_input_gets_a_warning(self):
        self.assertEqual(schedlab("run", "-").stderr, "<stdin>: warning: the file is empty [empty-file]\n")

    def test_input_cannot_steer_the_terminal(self):
        done = schedlab("run", "-", text=NODE + "---\n" + POD.replace('"no"', r'"\e[2J"'))
        self.assertIn(r"\x1b[2J", done.stdout)
        self.assertNotIn("\x1b", done.stdout + done.stderr)

    def test_metrics_go_to_their_file_alone(self):
        done = schedlab("run", EXAMPLE, "-o", "json", "--metrics", self.folder / "metrics.prom")
        self.assertEqual(done.stdout, schedlab("run", EXAMPLE, "-o", "json").stdout)
        self.assertEqual([file.name for file in self.folder.iterdir()], ["metrics.prom"])
        self.assertIn('result="scheduled"} 2\n', (self.folder / "metrics.prom").read_text())

    def test_every_example_runs_without_an_error(self):
        examples = sorted(EXAMPLES.glob("*.yaml"))
        self.assertGreater(len(examples), 5)
        for example in examples:
            with self.subTest(example.name):
                done = schedlab("run", example, "-o", "json")
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                self.assertTrue(outcomes(done))

    def test_examples_show_what_they_say(self):
        for name, expected in {
            "extender": {"train": "Scheduled", "render": "Unschedulable", "web": "Scheduled"},
            "gang": {"worker-0": "Unschedulable", "worker-1": "Unschedulable", "worker-2": "Unschedulable"},
            "preemption": {"batch": "Preempted", "checkout": "Scheduled"},
        }.items():
            with self.subTest(name):
                self.assertEqual(outcomes(schedlab("run", EXAMPLES / f"{name}.yaml", "-o", "json")), expected)


if __name__ == "__main__":
    unittest.main()
