"""Runs the step of action.yml as a runner would, with a server on loopback in GitHub's place."""

import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from outside import ARCHIVE, ROOT, VERSION, OutsideTest, code_blocks

TO_JSON = 'console.log(JSON.stringify(require("yaml").parse(fs.readFileSync(0, "utf8"))))'


class ActionTest(OutsideTest):
    def setUp(self):
        super().setUp()
        self.work = shutil.copytree(ROOT / "examples/shop", self.folder / "work")
        self.release = self.folder / f"server/owner/schedlab/releases/download/v{VERSION}"
        shutil.copytree(ARCHIVE.parent, self.release)
        self.server = self.host(self.folder / "server")

    def parse(self, text):
        return json.loads(self.call("node", "-e", TO_JSON, input=text, cwd=ROOT / "web"))

    def act(self, status, action_path=ROOT, **inputs):
        action = self.parse((action_path / "action.yml").read_text())
        self.assertLessEqual(inputs.keys(), action["inputs"].keys())
        context = {f"inputs.{name}": str(inputs.get(name, "")) for name in action["inputs"]}
        context["github.action_repository"] = "owner/schedlab"
        (step,) = action["runs"]["steps"]
        env = {name: context[re.fullmatch(r"\$\{\{ (\S+) \}\}", value)[1]] for name, value in step["env"].items()}
        env |= {"GITHUB_ACTION_PATH": action_path, "GITHUB_SERVER_URL": self.server, "no_proxy": "127.0.0.1"}
        env |= {"GITHUB_PATH": self.folder / "path", "RUNNER_TEMP": self.folder}
        return self.call(step["shell"], "-ec", step["run"], status=status, env=os.environ | env, cwd=self.work)

    def test_downloads_the_release_and_leaves_it_on_the_path(self):
        self.assertNotIn("::", self.act(0, files="nodes.yaml manifests/"))
        self.assertTrue(Path((self.folder / "path").read_text().strip(), "schedlab").is_file())

    def test_an_unknown_case_fails_the_job_unless_that_is_allowed(self):
        spec = {"containers": [{"name": "c", "image": "i"}]}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}, "spec": spec}
        configuration = {
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "extenders": [{"urlPrefix": "http://127.0.0.1:1", "filterVerb": "filter"}],
        }
        (self.work / "extended.json").write_text(json.dumps([pod, configuration]))
        self.assertIn("cannot be judged", self.act(3, files="nodes.yaml extended.json"))
        self.act(0, files="nodes.yaml extended.json", provider="eks", apply="helm3", **{"allow-unknown": "true"})

    def test_a_block_of_one_line_is_one_path_only_if_there_is_such_a_file(self):
        self.act(0, files=self.parse("files: >\n  nodes.yaml\n  manifests/\n")["files"])
        (self.work / "manifests").rename(self.work / "our manifests")
        self.act(0, files=self.parse("files: |\n  our manifests\n")["files"], baseline="nodes.yaml")

    def test_a_failure_is_an_annotation(self):
        (self.work / "report.yaml").rename(self.work / "a report.yaml")
        said = self.act(1, files="nodes.yaml\nmanifests\na report.yaml\n", kubernetes="1.33", namespace="shop", seeds=3)
        self.assertRegex(said, r"(?m)^::error file=a report.yaml,line=1.*report in shop")
        self.assertIn("Kubernetes 1.33, 3 seeds", said)

    def test_the_manuals_step(self):
        (workflow,) = (block for block in code_blocks("docs/ci.md", "yaml") if "jobs:" in block)
        inputs = self.parse(workflow)["jobs"]["schedule"]["steps"][-1]["with"]
        shutil.copy(self.work / "nodes.yaml", self.work / inputs["baseline"])
        self.act(0, **inputs)
        self.assertEqual(len(ElementTree.parse(self.work / inputs["junit"]).findall(".//testcase")), 2)

    def test_a_damaged_release_is_refused_and_an_archive_takes_its_place(self):
        with (self.release / ARCHIVE.name).open("ab") as archive:
            archive.write(b"\0")
        self.assertIn("does not have its checksum", self.act(2, files="nodes.yaml"))
        self.act(0, files="nodes.yaml manifests", archive=ARCHIVE)

    def test_bad_input(self):
        self.assertIn("'files' is empty", self.act(2))
        self.assertIn("::error file=missing.yaml", self.act(2, files="nodes.yaml missing.yaml"))

    def test_without_a_release_it_builds_the_command(self):
        shutil.rmtree(self.release)
        said = self.act(1, self.copy_source(), files="nodes.yaml manifests report.yaml")
        self.assertRegex(said, r"(?s)built from source.*::error file=report.yaml")
