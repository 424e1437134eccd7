"""Renders kustomizations and charts with the real kubectl and both Helms, which ci/test installs."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from command_test import NODE

WEB = """apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1}}}]}
"""
TREE = {
    "tree/nodes.yaml": NODE,
    "tree/base/web.yaml": WEB,
    "tree/base/kustomization.yaml": "resources: [web.yaml]\n",
    "tree/prod/kustomization.yaml": "resources: [../base]\npatches: [{path: more.yaml}]\n",
    "tree/prod/more.yaml": "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 5}}\n",
}
CHART = {
    "nodes.yaml": NODE,
    "chart/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    "chart/values.yaml": "replicas: 1\n",
    "chart/templates/web.yaml": WEB.replace("replicas: 1", "replicas: {{ .Values.replicas }}").replace(
        "name: web", "name: {{ .Release.Name }}"
    ),
}
HELMS = ("HELM3", "HELM4")


class RenderTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.chdir(self.folder))

    def write(self, files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    def run_with(self, tool, *arguments, status=0):
        """With only that tool on the PATH. Gives the pods, and what was said."""
        path = Path(os.environ[tool]).parent if tool else self.folder / "nothing"
        environment = {**os.environ, "PATH": str(path), "HOME": str(self.folder), "KUBECONFIG": os.devnull}
        command = [os.environ["SCHEDLAB"], "run", *arguments, "-o", "json"]
        done = subprocess.run(command, text=True, capture_output=True, env=environment)
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout or "{}").get("pods", []), done.stderr

    def listen(self):
        """Gives an address on loopback, and the list of the requests that reach it."""
        requests = []

        class Handler(BaseHTTPRequestHandler):
            def log_message(self, *_):
                requests.append(self.path)

        server = self.enterContext(HTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}", requests

    def test_only_the_kustomization_that_no_other_includes_is_rendered(self):
        self.write(TREE)
        pods, _ = self.run_with("KUBECTL", "tree")
        self.assertEqual([pod["status"] for pod in pods], ["Scheduled"] * 4 + ["Unschedulable"])
        self.assertEqual(len(self.run_with("KUBECTL", "tree/nodes.yaml", "tree/base")[0]), 1)

    def test_several_are_named(self):
        self.write({**TREE, "tree/staging/kustomization.yaml": "resources: [../base]\n"})
        self.assertRegex(self.run_with("KUBECTL", "tree", status=2)[1], "give one of them: tree/prod.* tree/staging")

    def test_without_the_tool_one_message_says_what_to_run(self):
        self.write({**TREE, **CHART})
        for given, command in ((["tree"], "kustomize build"), (["nodes.yaml", "chart"], "helm template")):
            (said,) = self.run_with(None, *given, status=2)[1].splitlines()
            self.assertIn(command, said)
        self.assertIn("[not-rendered]", self.run_with(None, "tree/prod/kustomization.yaml", status=2)[1])

    def test_a_remote_base_is_not_fetched(self):
        address, requests = self.listen()
        for text in (f"resources: [web.yaml, '{address}/a.yaml']", f"patches: [{{path: '{address}/b.yaml'}}]"):
            self.write({**TREE, "tree/base/kustomization.yaml": text})
            said = self.run_with("KUBECTL", "tree", status=2)[1]
            self.assertRegex(said, r"base/kustomization.yaml:1:\d+: error: this is remote")
        self.assertEqual(requests, [])

    def test_no_plugin_runs(self):
        annotations = {"config.kubernetes.io/function": "exec: {path: ./plugin}"}
        generator = {"apiVersion": "example.com/v1", "kind": "G", "metadata": {"name": "g", "annotations": annotations}}
        self.write({"k/kustomization.yaml": "generators: [g.yaml]", "k/g.yaml": json.dumps(generator)})
        self.write({"k/plugin": f"#!/bin/sh\necho > {self.folder}/ran\n"})
        Path("k/plugin").chmod(0o700)
        self.assertIn("[not-rendered]", self.run_with("KUBECTL", "k", status=2)[1])
        self.assertFalse(Path("ran").exists())

    def test_a_chart_takes_values_as_helm_does(self):
        self.write({**CHART, "two.yaml": "replicas: 2\n", "three.yaml": "replicas: 3\n"})
        values = ["--values", "two.yaml", "--values", "three.yaml"]
        for helm in HELMS:
            for flags, workloads in (
                ([], ["default/deployment/shop"]),
                (values, ["default/deployment/shop"] * 3),
                (
                    [*values, "--set", "replicas=2", "--release", "eu", "-n", "kube-public"],
                    ["kube-public/deployment/eu"] * 2,
                ),
            ):
                with self.subTest(helm=helm, flags=flags):
                    pods, _ = self.run_with(helm, "nodes.yaml", "chart", *flags)
                    self.assertEqual([f"{pod['namespace']}/{pod['workload']}" for pod in pods], workloads)

    def test_a_chart_sees_the_release_of_the_nodes(self):
        status = {"allocatable": {"cpu": 4, "pods": 9}, "nodeInfo": {"kubeletVersion": "v1.32.3-eks-1"}}
        node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "status": status}
        template = WEB.replace("name: web", "name: web-{{ .Capabilities.KubeVersion.Minor }}")
        self.write({**CHART, "nodes.json": json.dumps(node), "chart/templates/web.yaml": template})
        for flags, name in (([], "web-32"), (["--kubernetes", "1.33"], "web-33")):
            (pod,), _ = self.run_with("HELM3", "chart", "nodes.json", *flags)
            self.assertEqual(pod["workload"], f"deployment/{name}")

    def test_a_chart_fetches_nothing(self):
        address, requests = self.listen()
        self.write({**CHART, "chart/values.schema.json": json.dumps({"$ref": f"{address}/schema.json"})})
        for helm in HELMS:
            self.assertEqual(len(self.run_with(helm, "nodes.yaml", "chart")[0]), 1)
            self.assertIn("fetches nothing", self.run_with(helm, "chart", "--values", f"{address}/v.yaml", status=2)[1])
        dependency = f"dependencies: [{{name: db, version: 1.0.0, repository: '{address}'}}]\n"
        self.write({"chart/Chart.yaml": CHART["chart/Chart.yaml"] + dependency})
        for helm in HELMS:
            self.assertIn("missing in charts/", self.run_with(helm, "nodes.yaml", "chart", status=2)[1])
        self.assertEqual(requests, [])

    def test_a_broken_chart_gives_helms_words_and_no_value(self):
        self.write({**CHART, "chart/templates/bad.yaml": '{{ required "name a host" .Values.host }}'})
        (said,) = self.run_with("HELM3", "nodes.yaml", "chart", "--set", "password=hunter2", status=2)[1].splitlines()
        self.assertIn("name a host", said)
        self.assertNotIn("hunter2", said)

    def test_values_without_a_chart_are_refused(self):
        self.write(CHART)
        self.assertIn("no FILE is one", self.run_with("HELM3", "nodes.yaml", "--set", "a=b", status=2)[1])


if __name__ == "__main__":
    if not all(name in os.environ for name in ("KUBECTL", *HELMS)):
        sys.exit(77)
    unittest.main()
