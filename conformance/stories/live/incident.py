"""A real cluster in which something has gone wrong, and the programs of the person who is paged."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from control_plane import Object

from .cluster import Cluster


def item(api_version: str, kind: str, name: str, namespace: str | None = "shop", **fields: Any) -> Object:
    metadata = {"name": name, **({"namespace": namespace} if namespace else {}), **fields.pop("metadata", {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def node(name: str, labels: dict[str, str] | None = None, **spec: Any) -> Object:
    room = {"cpu": "4", "memory": "8Gi", "pods": "110"}
    status = {"allocatable": room, "capacity": room, "conditions": [{"type": "Ready", "status": "True"}]}
    metadata = {"labels": {"kubernetes.io/hostname": name, **(labels or {})}}
    return item("v1", "Node", name, None, metadata=metadata, spec=spec, status=status)


def pod_spec(cpu: str = "1", **more: Any) -> Object:
    return {"containers": [{"name": "app", "image": "app", "resources": {"requests": {"cpu": cpu}}}], **more}


def workload(kind: str, name: str, replicas: int, pod: Object, **more: Any) -> Object:
    template = {"metadata": {"labels": {"app": name}}, "spec": pod}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template, **more}
    return item("apps/v1", kind, name, spec=spec)


class IncidentTest(unittest.TestCase):
    """Each test starts with the empty namespace `shop`. Every program that it runs reaches only this cluster."""

    cluster: Cluster

    @classmethod
    def setUpClass(cls) -> None:
        cls.cluster = Cluster(False, "--authorization-mode=RBAC")
        cls.addClassCleanup(cls.cluster.close)

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.kubeconfig = self.cluster.plane.folder / "kubeconfig"
        self.environment = {
            "PATH": str(Path(os.environ["KUBECTL"]).parent),
            "HOME": str(self.folder),
            "KUBECONFIG": str(self.kubeconfig),
        }
        self.cluster.reset()
        self.create(item("v1", "Namespace", "shop", None))

    def create(self, *items: Object) -> None:
        for one in items:
            self.cluster.create(one)
        self.cluster.settle()

    def call(self, *command: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(command, cwd=self.folder, env=self.environment, text=True, capture_output=True)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def answer(self, *command: str | Path, status: int = 0) -> Object:
        parsed: Object = json.loads(self.call(*command, "-o", "json", status=status).stdout)
        return parsed

    def scheduler_says(self) -> str:
        """Of the one pod that is Pending."""
        (pod,) = (one for one in self.cluster.store.all("Pod") if "nodeName" not in one["spec"])
        return str(pod["status"]["conditions"][0]["message"])
