"""Gives the command files as people really have them."""

import codecs
import copy
import gzip
import json
import os
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

NODE = {
    "apiVersion": "v1",
    "kind": "Node",
    "metadata": {"name": "one"},
    "status": {"allocatable": {"cpu": "1", "memory": "2Gi", "pods": "110"}},
}
PODS = [
    {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name},
        "spec": {"containers": [{"name": "app", "image": "app", "resources": {"requests": {"cpu": "600m"}}}]},
    }
    for name in ("first", "second")
]
YAML = """\
apiVersion: v1
kind: Node
metadata:
  name: one
status:
  allocatable: {cpu: "1", memory: 2Gi, pods: "110"}
---
apiVersion: v1
kind: Pod
metadata:
  name: first
spec:
  containers:
    - {name: app, image: app, resources: {requests: {cpu: 600m}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: second
spec:
  containers:
    - {name: app, image: app, resources: {requests: {cpu: 600m}}}
"""
MERGED = f"""\
apiVersion: v1
kind: List
items:
- {json.dumps(NODE)}
- &pod {json.dumps(PODS[0])}
- <<: *pod
  metadata: {{name: second}}
"""
EXPECTED = {"first": "Scheduled", "second": "Unschedulable"}


def schedlab(*arguments, data=b""):
    return subprocess.run([os.environ["SCHEDLAB"], *arguments], input=data, capture_output=True)


def typed_list(kind, objects):
    items = [{key: value for key, value in one.items() if key not in ("apiVersion", "kind")} for one in objects]
    return json.dumps({"kind": f"{kind}List", "apiVersion": "v1", "items": items}, indent=4)


def with_nulls(pod):
    pod = copy.deepcopy(pod)
    pod["metadata"].update(creationTimestamp=None, labels=None)
    pod["spec"].update(affinity=None, tolerations=None)
    return {**pod, "status": None}


def outcomes(done):
    return {pod["name"]: pod["status"] for pod in json.loads(done.stdout)["pods"]}


class InputTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path

    def test_each_form_gives_the_result_of_the_clean_one(self):
        clean = schedlab("run", "-", "-o", "json", "--explain", data=YAML.encode())
        self.assertEqual(outcomes(clean), EXPECTED)
        windows = YAML.replace("\n", "\r\n")
        dump = json.dumps({"apiVersion": "v1", "items": [NODE, *PODS], "kind": "List"}, indent=4)
        for name, data in {
            "CRLF": windows,
            "byte-order mark": codecs.BOM_UTF8 + YAML.encode(),
            "joined with cat": YAML.replace("---\n", "---\n\ufeff"),
            "UTF-16": windows.encode("utf-16"),
            "UTF-16 JSON": dump.replace("\n", "\r\n").encode("utf-16"),
            "gzip": gzip.compress(YAML.encode()),
            "gzip of UTF-16": gzip.compress(dump.encode("utf-16")),
            "two gzip files joined": gzip.compress(YAML[:99].encode()) + gzip.compress(YAML[99:].encode()),
            "helm template": "---\n# Source: a.yaml\n"
            + YAML.replace("---\n", "---\n# Source: b.yaml\n\n---\n")
            + "---\n",
            "JSON values": "".join(json.dumps(one) for one in (NODE, *PODS)),
            "JSON array": json.dumps([NODE, *PODS]),
            "typed lists": typed_list("Node", [NODE]) + "\n" + typed_list("Pod", PODS),
            "anchors": MERGED,
            "nulls": "\n".join(json.dumps(one) for one in (NODE, *map(with_nulls, PODS))),
            "numbers": YAML.replace('"', "").replace("600m", "0.6").replace("2Gi", "2.147483648e+09"),
        }.items():
            with self.subTest(name):
                done = schedlab("run", self.write("form", data), "-o", "json", "--explain")
                self.assertEqual(done.stdout.decode(), clean.stdout.decode())

    def test_a_support_bundle(self):
        self.write("bundle/cluster-resources/nodes.json", typed_list("Node", [NODE]))
        self.write("bundle/cluster-resources/pods/default.JSON.gz", gzip.compress(typed_list("Pod", PODS).encode()))
        self.write("bundle/cluster-resources/pods-errors.json", '["pods is forbidden"]')
        self.write("bundle/analysis.json", '[{"name": "a", "involvedObject": {"apiVersion": "v1", "kind": "Pod"}}]')
        self.write("bundle/logs/app.json", '{"level": "info"}\npanic: oh: no\n')
        self.write("bundle/logs/app.log", b"\xff\x00")
        self.write("bundle/chart.yaml/Chart.yaml", "apiVersion: v2\nname: shop\n")
        os.mkfifo(self.folder / "bundle" / "pipe.json")
        done = schedlab("run", self.folder / "bundle", "-o", "json")
        self.assertEqual((done.returncode, outcomes(done)), (0, EXPECTED))
        [note] = json.loads(done.stdout)["diagnostics"]
        self.assertEqual((note["severity"], note["code"]), ("note", "unrelated-file"))
        self.assertIn("4 files: analysis.json, chart.yaml/Chart.yaml, ", note["message"])

    def test_a_link_to_a_folder_is_followed_once(self):
        unnamed = {**PODS[0], "metadata": {"generateName": "first-"}}
        self.write("top/nodes/one.json", json.dumps(NODE))
        self.write("elsewhere/pod.json", json.dumps(unnamed))
        for name, target in {
            "a": "nodes",
            "b": "../elsewhere",
            "c": "b",
            "d.json": "b/pod.json",
            "nodes/up": "..",
        }.items():
            (self.folder / "top" / name).symlink_to(target)
        done = schedlab("run", self.folder / "top", "-o", "json")
        self.assertEqual((done.returncode, list(outcomes(done).values())), (0, ["Scheduled"]))
        self.assertEqual(json.loads(done.stdout)["diagnostics"], [])

    def test_a_broken_manifest_in_a_folder_is_not_passed_over(self):
        self.write("pod.yaml", YAML.replace("  name: one", "\tname: one"))
        done = schedlab("run", self.folder)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"pod.yaml:4:1: error: this line is indented with a tab", done.stderr)

    def test_a_folder_of_nothing_but_other_files_is_refused(self):
        self.write("values.yaml", "replicas: 3\n")
        done = schedlab("check", self.folder)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"error: no Kubernetes objects in 1 file: values.yaml", done.stderr)

    def test_a_link_or_shared_file_that_other_tools_have_saved(self):
        source = self.write("in.yaml", YAML)
        link = schedlab("share", source).stdout.decode()
        schedlab("share", source, "--save", self.folder / "saved.json")
        saved = json.loads((self.folder / "saved.json").read_text())
        for data in (link.encode("utf-16"), link.encode("utf-8-sig"), json.dumps(saved, sort_keys=True, indent=2)):
            with self.subTest(data[:20]):
                self.assertEqual(outcomes(schedlab("run", self.write("form", data), "-o", "json")), EXPECTED)

    def test_each_mistake_is_named_with_its_place(self):
        packed = gzip.compress(YAML.encode())
        for data, status, line in [
            (YAML.replace("name: one", "{name: one, labels: {a: yes}}"), 2, r'4:24: error: .* in quotes: "yes"'),
            (
                YAML.replace("name: one", "{name: one, labels: {a: 1.10}}"),
                2,
                r"4:24: error: .* is a number; put it in quotes",
            ),
            (YAML.replace("name: one", "{name: one, labels: {a: 007}}"), 2, r"4:24: error: .*cannot unmarshal number"),
            (YAML.replace("first", "{{ .Release.Name }}"), 2, r"11:10: error: this is an unrendered template"),
            (YAML.replace("first", "a-{{ .Release.Name }}"), 2, r"11:3: error: .*this is an unrendered template"),
            (YAML.replace('"110"', "“110”"), 2, r"6:40: warning: curly quotes"),
            (YAML + "  containers: []\n", 2, r"23:3: warning: .*duplicate field"),
            (YAML.replace("name: first", 'name: "first'), 2, r"11:9: error: this quote is never closed"),
            (YAML + "---\n,\n", 2, r"24:1: error: this comma is stray"),
            (YAML.replace("name: one", 'name: "one",'), 2, r"4:14: error: this comma is stray"),
            ('{"kind": "List"},\n{"kind": "List"}', 2, r"1:17: error: this comma is stray"),
            ("WARNING: It is insecure. Location: config\n---\n" + YAML, 2, r"1:1: error: this line is a warning"),
            (YAML[:-9], 2, r"22:\d+: error: .*is the file cut off"),
            (YAML.replace("2Gi", "1GB"), 2, r'6:27: error: .*"1GB" is not a quantity.*did you mean 1G or 1Gi'),
            ("Name:       first\nNamespace:  default\n", 2, r"1:1: error: this is the output of `kubectl describe`"),
            (packed[:-20], 2, r" error: the gzip file is cut off"),
            (packed[:-8] + bytes(8), 2, r" error: the gzip file is damaged"),
        ]:
            with self.subTest(line):
                done = schedlab("run", "-", data=data if isinstance(data, bytes) else data.encode())
                self.assertEqual(done.returncode, status)
                self.assertRegex(done.stderr.decode(), f"(?m)^<stdin>:{line}")

    def test_a_check_of_nothing_says_so(self):
        done = schedlab("check", "-", data=json.dumps(NODE).encode())
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"error: there is nothing to check", done.stderr)

    def test_a_blank_file_is_reported_as_empty(self):
        for data in (b"", b"\n", codecs.BOM_UTF8, "".encode("utf-16"), "\r\n".encode("utf-16")):
            for path in (self.write("export/dump.json", data), self.folder / "export"):
                with self.subTest(data, path=path.name):
                    found = json.loads(schedlab("run", path, "-o", "json").stdout)["diagnostics"]
                    self.assertEqual([(one["severity"], one["code"]) for one in found], [("warning", "empty-file")])

    def test_a_step_past_a_limit_has_the_code_of_limits(self):
        for step, code in [
            ({"wait": "8761h"}, "input-limit"),
            ({"wait": "-1s"}, "invalid"),
            ({"addNodes": {"like": "one", "count": 100_001}}, "input-limit"),
            ({"addNodes": {"like": "one", "count": -1}}, "invalid"),
        ]:
            with self.subTest(step):
                text = json.dumps([NODE, {"apiVersion": "schedlab/v1", "kind": "Scenario", "steps": [step]}])
                found = json.loads(schedlab("run", "-", "-o", "json", data=text.encode()).stdout)["diagnostics"]
                self.assertEqual([one["code"] for one in found], [code])

    def test_a_hundred_faults_of_an_object_are_listed(self):
        for code, fault in (("wrong-type", 1), ("invalid", "a b")):
            with self.subTest(code):
                pod = copy.deepcopy(PODS[0])
                pod["spec"]["tolerations"] = [{"key": fault}] * 150
                result = json.loads(schedlab("run", "-", "-o", "json", data=json.dumps(pod).encode()).stdout)
                self.assertEqual([one["code"] for one in result["diagnostics"]], [code] * 100)
                self.assertIn("further faults of this object are not listed", result["diagnostics"][-1]["message"])
                if code == "invalid":
                    self.assertIn("spec.tolerations[149].key", result["pods"][0]["message"])

    def test_a_long_pipe_is_read_whole(self):
        data = (b" " * (70 << 20)).join(json.dumps(one).encode() for one in (NODE, *PODS))
        self.assertEqual(outcomes(schedlab("run", "-", "-o", "json", data=data)), EXPECTED)

    def test_the_limit_on_size_holds_after_unpacking_too(self):
        sparse = self.write("sparse.yaml", b"")
        os.truncate(sparse, (1 << 30) + 1)
        bomb = self.write("bomb.yaml.gz", zlib.compress(b" " * (1 << 20), wbits=31) * 5000)
        for path in (sparse, bomb):
            with self.subTest(path.name):
                done = schedlab("run", path)
                self.assertEqual(done.returncode, 2)
                self.assertIn(b"error: the file holds more than 1024 MiB [input-limit]", done.stderr)

    def test_a_long_gzip_file_is_read_whole(self):
        objects = [gzip.compress(json.dumps(one).encode()) for one in (NODE, *PODS)]
        padding = gzip.compress(b" " * (1 << 20)) * 33
        self.assertEqual(outcomes(schedlab("run", "-", "-o", "json", data=padding.join(objects))), EXPECTED)


if __name__ == "__main__":
    unittest.main()
