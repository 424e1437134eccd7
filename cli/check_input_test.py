"""`schedlab check` passes only what it has judged."""

import itertools
import json
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from command_test import NODE, POD, schedlab


def web(replicas, **metadata):
    container = {"name": "app", "image": "app", "resources": {"requests": {"cpu": 1}}}
    template = {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [container]}}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": "web"}}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web", **metadata}, "spec": spec}


def dump(*items, **members):
    return json.dumps({"apiVersion": "v1", "items": items, "kind": "List", **members})


STORED_NODE = {
    "apiVersion": "v1",
    "kind": "Node",
    "metadata": {"name": "a", "uid": "a"},
    "status": {"allocatable": {"cpu": 2, "memory": "8Gi", "pods": 9}},
}
DUMP = dump(STORED_NODE, web(1, uid="w"))
COMMENTS = "---\n# Source: chart/templates/x.yaml\n"


def scenario(*steps):
    return json.dumps({"apiVersion": "schedlab/v1", "kind": "Scenario", "steps": steps})


class CheckInputTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.dump = self.write("dump.json", DUMP)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        return self.folder / name

    def check(self, *arguments, text=""):
        """The exit status, and the codes of the errors."""
        done = schedlab("check", *arguments, "-o", "json", text=text)
        return done.returncode, [d["code"] for d in json.loads(done.stdout)["diagnostics"] if d["severity"] == "error"]

    def test_an_empty_change_is_refused(self):
        drain = self.write("steps.json", scenario({"wait": "1s"}))
        for given in (["--baseline", self.dump], [self.dump], ["--baseline", self.dump, drain]):
            for text, code in [("", "empty-file"), (COMMENTS, "nothing-to-check"), (dump(), "nothing-to-check")]:
                with self.subTest(given=given, text=text):
                    self.assertEqual(self.check(*given, "-", text=text), (2, [code]))
        for given in (self.dump, self.write("copy.json", DUMP)):
            self.assertEqual(self.check("--baseline", self.dump, given), (2, ["nothing-to-check"]))
        self.assertEqual(self.check("-", text=NODE), (2, ["nothing-to-check"]))

    def test_an_empty_change_in_a_folder_is_refused(self):
        self.write("out/steps.json", scenario({"expect": {"unschedulable": 0}}))
        out = self.write("out/rendered.yaml", COMMENTS).parent
        for given in (["--baseline", self.dump], [self.dump], [self.write("node.yaml", NODE)]):
            with self.subTest(given):
                self.assertEqual(self.check(*given, out), (2, ["nothing-to-check"]))

    def test_a_change_back_to_an_earlier_file_of_the_baseline_is_applied(self):
        big, small = self.write("big.json", json.dumps(web(3))), self.write("small.json", json.dumps(web(2)))
        baseline = [word for one in (self.dump, big, small) for word in ("--baseline", one)]
        self.assertEqual(self.check(*baseline, self.write("back.json", big.read_text())), (1, []))

    def test_nothing_to_check_is_an_error_in_junit(self):
        suite = ElementTree.fromstring(schedlab("check", "-", "-o", "junit", text=NODE).stdout)[0]
        self.assertEqual([suite.get("tests"), suite.get("errors"), suite[0][0].tag], ["1", "1", "error"])

    def test_a_change_that_schedules_nothing_new_is_not_empty(self):
        old, new = self.write("old/web.json", json.dumps(web(2))), self.write("new/web.json", json.dumps(web(2)))
        for given in (
            ["--baseline", self.dump, self.write("settings.yaml", "{apiVersion: v1, kind: ConfigMap}")],
            ["--baseline", self.dump, self.write("steps.json", scenario({"wait": "1s"}))],
            ["--baseline", self.dump, new, self.write("disabled.yaml", COMMENTS)],
            ["--baseline", self.dump, "--baseline", old, new],
            [self.dump],
        ):
            with self.subTest(given):
                self.assertEqual(self.check(*given), (0, []))

    def test_a_baseline_must_be_whole(self):
        for text, code in [
            (dump(web(1, uid="w")), "no-nodes"),
            (dump(STORED_NODE, metadata={"continue": "x"}), "partial-list"),
        ]:
            with self.subTest(code):
                self.assertEqual(self.check("--baseline", self.write("part.json", text), "-", text=POD), (2, [code]))

    def test_a_failed_render_in_a_folder_is_refused(self):
        self.write("out/pod.yaml", POD)
        self.write("out/values.yaml", "replicas: 1\nerrorPage: /oops\n")
        self.write("out/tsconfig.json", '{\n  // A comment.\n  "strict": true\n}\n')
        self.write("out/logs.yaml", "error: /var/log/error.log\naccess: /var/log/access.log\n")
        self.write("out/pages.yaml", "404: /404.html\n")
        self.write("out/texts.yaml", "replicas: 1\nmissing: Page not found\n")
        self.write("out/Chart.yaml", "apiVersion: v2\nname: pages\ndescription: Serves error pages\n")
        self.write("out/settings.json", '/* A comment. */ {"strict": true}')
        self.assertEqual(self.check(self.dump, self.folder / "out"), (0, []))
        for text in (
            "helm: command not found\n",
            "Usage: helm template [NAME] [CHART]\n",
            "in ./helmfile.yaml: failed to read\n",
            'Traceback (most recent call last):\n  File "x.py", line 1\nKeyError: x\n',
            '{"message": "Not Found", "status": 404}',
            '{"error": {"code": 500}}',
            '{"apiVers',
            '{{- if .Values.on }}\n{{ include "common.deployment" . }}\n{{- end }}\n',
            'Error: parse error at (chart/templates/d.yaml:3): function "x" not defined\n',
            "Error: chart not found\n",
            "error: must build at directory\n",
            "WARNING: it is insecure\nError: no such chart\n",
            "RUNTIME ERROR: no such field\n",
            "bash: line 1: helm: command not found\n",
            "FATA[0000] cannot load\n",
            "404: Not Found",
            '{"error": "forbidden"}',
            "",
        ):
            with self.subTest(text):
                self.write("out/app.yaml", text)
                done = schedlab("check", "--baseline", self.dump, self.folder / "out")
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, r"out/app\.yaml[:\d]*: error: ")

    def test_what_a_link_to_a_folder_leads_to_is_judged(self):
        self.write("out/pod.yaml", POD)
        (self.folder / "out/app-1.2").symlink_to("../elsewhere")
        self.assertEqual(self.check(self.dump, self.folder / "out"), (2, ["unreadable"]))
        self.write("elsewhere/web.json", json.dumps(web(3)))
        self.assertEqual(self.check(self.dump, self.folder / "out"), (1, []))

    def test_a_scenario_that_would_not_run_is_refused(self):
        first = self.write("a.json", scenario({"expect": {"scheduled": 9}}))
        second = self.write("b.json", scenario({"expect": {"scheduled": 1}}))
        self.assertEqual(self.check(self.dump, first, second), (2, ["replaced"]))
        self.assertEqual(self.check("--baseline", self.dump, "--baseline", first, second), (0, []))
        bare = {"apiVersion": "schedlab/v1", "kind": "Scenario"}
        self.assertEqual(self.check(self.dump, self.write("c.json", json.dumps(bare)), second), (0, []))
        release = self.write("d.json", json.dumps({**bare, "kubernetes": "1.31"}))
        self.assertEqual(self.check(self.dump, release, second), (2, ["replaced"]))

    def test_a_configuration_that_would_not_be_read_is_refused(self):
        head = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"
        first, second = self.write("a.yaml", head + "parallelism: -1"), self.write("b.yaml", head)
        self.assertEqual(self.check(self.dump, first, second), (2, ["replaced"]))

    def test_manifests_apply_to_a_dump_in_any_order(self):
        app = self.write("both/app.json", json.dumps(web(3)))
        cluster = self.write("both/cluster.json", DUMP)
        parts = [app, self.write("nodes.json", dump(STORED_NODE)), self.write("rest.json", dump(web(1, uid="w")))]
        joined = self.write("joined.json", app.read_text() + DUMP)
        wanted = json.loads(schedlab("run", cluster, app, "-o", "json").stdout)["pods"]
        self.assertEqual([pod["status"] for pod in wanted], ["Scheduled", "Scheduled", "Unschedulable"])
        for given in ([app, cluster], [app.parent], [joined], *itertools.permutations(parts)):
            with self.subTest(given):
                self.assertEqual(self.check(*given), (1, []))
                self.assertEqual(json.loads(schedlab("run", *given, "-o", "json").stdout)["pods"], wanted)
        self.assertEqual(self.check("--baseline", cluster, app.parent), (1, []))

    def test_a_fix_edits_the_manifest_and_not_the_dump(self):
        app = self.write("app.json", json.dumps(web(3)))
        add_node, lower = json.loads(schedlab("explain", "web", app, self.dump, "-o", "json").stdout)["fixes"]
        self.assertTrue(add_node["inCluster"])
        self.assertEqual({edit["file"] for edit in lower["edits"]}, {str(app)})

    def test_between_two_dumps_order_decides_and_is_told(self):
        newer = self.write("newer.json", dump(STORED_NODE, web(3, uid="w")))
        for given, status in (([self.dump, newer], 1), ([newer, self.dump], 0)):
            done = schedlab("check", *given)
            self.assertEqual(done.returncode, status)
            self.assertRegex(done.stderr, rf"{given[0].name}:1:\d+: warning: .* the copy at \S+{given[1].name}:1 ")

    def test_the_baseline_comes_first_whatever_the_change_holds(self):
        baseline = self.write("baseline.yaml", f"{NODE}---\n{json.dumps(web(1))}")
        self.assertEqual(self.check("--baseline", baseline, "-", text=dump(STORED_NODE, web(9, uid="w"))), (1, []))


if __name__ == "__main__":
    unittest.main()
