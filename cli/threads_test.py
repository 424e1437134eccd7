"""The command prints the same on one core as on all. ci/sanitize runs this under ThreadSanitizer too."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ZONE = "topology.kubernetes.io/zone"
NODES = 24
APPS = 12


def make(api_version, kind, name, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def stored(item, **metadata):
    name = item["metadata"]["name"]
    item["metadata"].update(uid=name, resourceVersion="1", creationTimestamp="2026-01-01T00:00:00Z", **metadata)
    return item


def pod_spec(cpu, **more):
    return {"containers": [{"name": "app", "image": "app", "resources": {"requests": {"cpu": cpu}}}], **more}


def node(i):
    item = make("v1", "Node", f"n{i}", status={"allocatable": {"cpu": "16", "memory": "64Gi", "pods": "110"}})
    return stored(item, labels={"kubernetes.io/hostname": f"n{i}", ZONE: f"z{i % 3}"})


def replica_set(i):
    selector = {"matchLabels": {"app": f"app{i}"}}
    spread = {"maxSkew": 2, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": selector}
    spec = pod_spec("250m", topologySpreadConstraints=[spread] * (i % 2))
    template = {"metadata": {"labels": selector["matchLabels"]}, "spec": spec}
    owner = stored(make("apps/v1", "ReplicaSet", f"app{i}", spec={"replicas": 48, "selector": selector}))
    owner["spec"]["template"] = template
    reference = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": f"app{i}", "uid": f"app{i}", "controller": True}
    yield owner
    for j in range(48):
        pod = make("v1", "Pod", f"app{i}-{j}", spec={**spec, "nodeName": f"n{j % NODES}"}, status={"phase": "Running"})
        yield stored(pod, labels=selector["matchLabels"], ownerReferences=[reference])


def listed(items):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, indent=4)


class ThreadsTest(unittest.TestCase):
    """The inputs are long enough to be read, decoded and admitted in pieces."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        dump = [node(i) for i in range(NODES)] + [item for i in range(APPS) for item in replica_set(i)]
        pods = [make("v1", "Pod", f"p{i}", spec=pod_spec(f"{1 + i % 7}m")) for i in range(1100)]
        files = {
            "dump.json": listed(dump),
            "pods.json": listed(pods),
            "pods.yaml": "".join(f"--- # A pod\n{json.dumps(pod)}\n" for pod in pods),
            "large.json": listed([make("v1", "Pod", "large", spec=pod_spec("12"))]),
        }
        for name, text in files.items():
            (cls.folder / name).write_text(text)

    def output(self, arguments, cores):
        done = subprocess.run(
            [os.environ["SCHEDLAB"], *arguments.split(), "-o", "json"],
            cwd=self.folder,
            capture_output=True,
            text=True,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_every_question(self):
        cores = os.sched_getaffinity(0)
        for arguments in (
            "run dump.json pods.json",
            "run dump.json pods.yaml",
            "resilience dump.json",
            "resilience dump.json --by zone",
            "capacity dump.json --max 150",
            "check dump.json pods.json --seeds 3",
            "explain large dump.json large.json",
        ):
            with self.subTest(arguments):
                self.assertEqual(self.output(arguments, cores), self.output(arguments, {min(cores)}))


if __name__ == "__main__":
    if not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2:
        sys.exit(77)
    unittest.main()
