"""Asks both installed commands why a pod is Pending in a real control plane."""

import os
import shutil
from pathlib import Path

from outside import ARCHIVE, ROOT, VERSION
from stories.live import incident
from stories.live.incident import node, pod_spec, workload


class InstalledCommandsTest(incident.IncidentTest):
    def test_both_find_the_cause_and_give_a_short_link(self):
        self.create(node("a"), workload("Deployment", "web", 2, pod_spec()))
        self.call("kubectl", "-n", "shop", "set", "resources", "deployment/web", "--requests", "cpu=9")
        self.cluster.settle()

        home = self.folder / ARCHIVE.name.removesuffix(".tar.gz")
        tools = [home / "bin", self.environment["PATH"], Path(shutil.which("node")).parent, os.defpath]
        self.environment["PATH"] = os.pathsep.join(map(str, tools))
        self.call("tar", "-xzf", ARCHIVE)
        tarball = ROOT / f"build/packages/schedlab-{VERSION}.tgz"
        self.call("npm", "install", "--offline", "--no-audit", "--global", "--prefix", "npm", tarball)

        explanations = set()
        for command in (["kubectl", "schedlab"], [self.folder / "npm/bin/schedlab"]):
            with self.subTest(command):
                told = self.call(*command, "explain", "shop/web", "--live").stdout
                self.assertIn(self.scheduler_says(), told)
                self.assertRegex(told, r"(?s)1\. Roll deployment/web back .*\$ kubectl rollout undo deployment/web")
                self.call(*command, "dump", "dump.json.gz")
                self.assertEqual((self.folder / "dump.json.gz").stat().st_mode & 0o777, 0o600)
                link = self.call(*command, "share", "dump.json.gz", "--only", "shop/web").stdout.strip()
                told = self.call(*command, "explain", "shop/web", link).stdout
                self.assertIn(self.scheduler_says(), told)
                explanations.add(told)
                self.assertRegex(self.call(*command, "fixtures", "--filter", "node_name").stdout, r"^(\d+) of \1 cases")
        self.assertEqual(len(explanations), 1)
