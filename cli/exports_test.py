"""What other tools export from a cluster gives the result of a plain dump."""

import contextlib
import json
import tempfile
import unittest
from pathlib import Path

from command_test import outcomes, schedlab

NODE = {"metadata": {"name": "a", "uid": "n"}, "status": {"allocatable": {"cpu": "1", "memory": "1Gi", "pods": "9"}}}


def pod(name, cpu, **spec):
    container = {"name": "app", "image": "app", "resources": {"requests": {"cpu": cpu}}}
    return {"metadata": {"name": name, "namespace": "shop", "uid": name}, "spec": {"containers": [container], **spec}}


SMALL, LARGE = pod("small", "500m"), pod("large", "2")


def typed_list(kind, *items):
    return json.dumps({"kind": f"{kind}List", "apiVersion": "v1", "items": items}, indent=4) + "\n"


def logs(container, text):
    return f"==== START logs for container {container} ====\n{text}\n==== END logs for container {container} ====\n"


class ExportsTest(unittest.TestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def codes(self, given, files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, newline="")
        done = schedlab("run", given, "-o", "json")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(outcomes(done), {"small": "Scheduled", "large": "Unschedulable"})
        return {one["code"] for one in json.loads(done.stdout)["diagnostics"]}

    def test_cluster_info_dump_whatever_its_logs_hold(self):
        log = 'level: [info\n{"kind": "Pod"\n==== END logs for container other of pod shop/small ====\n"'
        text = typed_list("Node", NODE) + typed_list("Pod", SMALL) + logs("app of pod shop/small", log)
        text += typed_list("Pod", LARGE) + logs("app of pod shop/large", "")
        for line_end in ("\n", "\r\n"):
            self.assertIn("partial-dump", self.codes("dump.txt", {"dump.txt": text.replace("\n", line_end)}))

    def test_the_simulators_export_with_its_configuration(self):
        packing = {"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": "MostAllocated"}}}
        export = {"pods": [SMALL, LARGE], "nodes": [NODE], "pvs": [], "pvcs": None, "storageClasses": []}
        export["schedulerConfig"] = {"profiles": [{"schedulerName": "default-scheduler", "pluginConfig": [packing]}]}
        self.codes("export.json", {"export.json": json.dumps(export)})
        self.assertIn("MostAllocated", schedlab("config", "export.json").stdout)

    def test_objects_without_kinds_go_by_their_folders(self):
        files = {"config/node/a.json": NODE, "config/pod/shop/small.json": SMALL, "config/pods/shop.json": [LARGE]}
        self.codes("config", {name: json.dumps(value) for name, value in files.items()})

    def test_an_object_without_a_kind_elsewhere_is_refused(self):
        Path("thing.json").write_text(json.dumps(SMALL))
        done = schedlab("run", "thing.json")
        self.assertEqual(done.returncode, 2)
        self.assertIn("the object has no kind", done.stderr)

    def test_a_redaction_is_a_note(self):
        widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec:\n  host: ***HIDDEN***\n"
        files = {"b/nodes.json": typed_list("Node", NODE), "b/pods.json": typed_list("Pod", SMALL, LARGE)}
        self.assertIn("redacted", self.codes("b", {**files, "b/custom/widgets.yaml": widget}))


if __name__ == "__main__":
    unittest.main()
