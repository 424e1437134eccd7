"""A short live run, and proof that the comparison can fail."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from dataclasses import replace
from pathlib import Path

from differential.__main__ import compare, parse
from differential.controllers import ControllerJudge
from differential.generator import generate
from differential.generator.competition import generate_with_devices
from differential.generator.devices import RESOURCE_V1
from differential.generator.dice import make
from differential.judge import Judge
from differential.trace import NotComparable, Options, tracer

SEEDS = [2, 21, 25, 28, 42]
DEVICE_SEEDS = [3, 159]  # With the default gates, and with every alpha gate.
trace = tracer(Options())
trace_claims = tracer(Options(), "claims")


def node(name, cpu, **spec):
    return make("v1", "Node", name, spec=spec, status={"allocatable": {"cpu": cpu, "memory": "8Gi", "pods": 110}})


def pod(name, cpu, **spec):
    containers = [{"name": "c", "image": "app", "resources": {"requests": {"cpu": cpu}}}]
    return make("v1", "Pod", name, metadata={"labels": {"app": name}}, spec={"containers": containers, **spec})


URGENT = make("scheduling.k8s.io/v1", "PriorityClass", "urgent", value=9)
TAINTED = node("c", 4, taints=[{"key": "spot", "effect": "NoSchedule"}])


def gpus(*pools):
    """A node with two devices in each pool, and a pod that claims one."""
    request = {"name": "gpu", "exactly": {"deviceClassName": "any"}}
    documents = [
        make(RESOURCE_V1, "DeviceClass", "any", spec={}),
        make(RESOURCE_V1, "ResourceClaim", "c", spec={"devices": {"requests": [request]}}),
        node("a", 4),
        pod("p", 1, resourceClaims=[{"name": "gpu", "resourceClaimName": "c"}]),
    ]
    for name in pools:
        pool, devices = {"name": name, "resourceSliceCount": 1}, [{"name": "first"}, {"name": "second"}]
        spec = {"driver": "gpu.example.com", "nodeName": "a", "pool": pool, "devices": devices}
        documents.append(make(RESOURCE_V1, "ResourceSlice", name, spec=spec))
    return documents


def without_plugin(point, name):
    """A fault: kube-scheduler runs without a plugin that schedlab runs with."""
    configuration = {"profiles": [{"plugins": {point: {"disabled": [{"name": name}]}}}]}
    return lambda documents: replace(trace(documents), configuration=configuration)


def with_changed(kind, change):
    """A fault: kube-scheduler sees other objects of one kind than schedlab does."""

    def faulty(documents):
        run = trace(documents)
        for _, event in run.events:
            if event.get("kind") == kind:
                change(event)
        return run

    return faulty


class Differential(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.judge = Judge()
        cls.addClassCleanup(cls.judge.close)

    def differences(self, faulty, documents):
        self.assertIsNone(self.judge.judge(trace(documents)).mismatch)
        return self.judge.judge(faulty(documents)).mismatch.differences()

    def test_random_scenarios_agree(self):
        counts = Counter()
        for seed in SEEDS:
            verdict = self.judge.judge(trace(generate(seed)))
            self.assertIsNone(verdict.mismatch, f"ci/differential --random {seed} shrinks it")
            counts += verdict.counts()
        for outcome in ("Scheduled", "Unschedulable", "Preempting"):
            self.assertGreater(counts[outcome], 5, outcome)

    def test_random_scenarios_with_devices_agree(self):
        counts = Counter()
        for seed in DEVICE_SEEDS:
            run = trace(generate_with_devices(seed))
            self.assertEqual(run.errors, [])
            verdict = self.judge.judge(run)
            self.assertIsNone(verdict.mismatch, f"ci/differential --devices --random {seed} shrinks it")
            counts += verdict.counts()
        for what in ("with claims", "allocations", "Unschedulable"):
            self.assertGreater(counts[what], 5, what)

    def test_sees_another_device_at_once_if_the_order_is_fixed(self):
        faulty = with_changed("ResourceSlice", lambda one: one["spec"]["devices"].reverse())
        mismatch = self.judge.judge(faulty(gpus("only"))).mismatch
        self.assertEqual(list(mismatch.differences()), ["claims"])
        self.assertIn("'device': 'second'", mismatch.differences()["claims"][2])
        self.assertFalse(mismatch.asked_again)

    def test_takes_any_order_of_pools_and_no_other_order_of_devices(self):
        def claiming(**device):
            run = trace(gpus("x", "y"))
            dict(run.events)["attempt"]["claims"]["c"]["devices"][0] |= device
            return run

        for pool in "x", "y":
            self.assertIsNone(self.judge.judge(claiming(pool=pool)).mismatch)
        self.assertTrue(self.judge.glance(claiming(device="second"), "default/p").asked_again["devices"])

    def test_sees_another_score_and_tie_set(self):
        faulty = without_plugin("score", "TaintToleration")
        shunned = node("a", 4, taints=[{"key": "old", "effect": "PreferNoSchedule"}])
        found = self.differences(faulty, [shunned, node("b", 4), pod("p", 1)])
        self.assertIn("score TaintToleration:", found["scores"])
        self.assertEqual(found["best"], ["best:", "  schedlab:   ['b']", "  Kubernetes: ['a', 'b']"])

    def test_sees_another_message(self):
        found = self.differences(without_plugin("filter", "TaintToleration"), [TAINTED, pod("p", 5)])
        self.assertEqual(list(found), ["message"])
        self.assertIn("Kubernetes: 0/1 nodes are available: 1 Insufficient cpu.", found["message"][2])

    def test_sees_other_victims(self):
        spec = {"selector": {"matchLabels": {"app": "new"}}, "minAvailable": 1}
        budget = make("policy/v1", "PodDisruptionBudget", "b", spec=spec)
        running = [pod("old", 2, nodeName="a"), pod("new", 2, nodeName="a")]
        documents = [URGENT, budget, node("a", 4), *running, pod("p", 2, priorityClassName="urgent")]
        faulty = with_changed("PodDisruptionBudget", lambda one: one["status"].update(disruptionsAllowed=1))
        self.assertEqual(
            self.differences(faulty, documents)["victims"],
            ["victims:", "  schedlab:   {'a': ['default/old']}", "  Kubernetes: {'a': ['default/new']}"],
        )

    def test_sees_another_volume(self):
        common = {"storageClassName": "local", "accessModes": ["ReadWriteOnce"]}
        manual = {"provisioner": "kubernetes.io/no-provisioner", "volumeBindingMode": "WaitForFirstConsumer"}
        documents = [
            make("storage.k8s.io/v1", "StorageClass", "local", **manual),
            make("v1", "PersistentVolumeClaim", "c", spec={**common, "resources": {"requests": {"storage": "1Gi"}}}),
            node("a", 4),
            pod("p", 1, volumes=[{"name": "v", "persistentVolumeClaim": {"claimName": "c"}}]),
        ]
        for size in ("1Gi", "3Gi"):
            spec = {**common, "capacity": {"storage": size}, "hostPath": {"path": "/mnt"}}
            documents.append(make("v1", "PersistentVolume", size.lower(), spec=spec))
        larger = {"requests": {"storage": "2Gi"}}
        faulty = with_changed("PersistentVolumeClaim", lambda one: one["spec"].update(resources=larger))
        self.assertIn("Kubernetes: {'default/c': '3Gi'}", self.differences(faulty, documents)["volumes"][2])

    def test_sees_what_real_admission_does(self):
        faulty = with_changed("PriorityClass", lambda one: one["metadata"].update(name="other"))
        found = self.differences(faulty, [URGENT, node("a", 4), pod("p", 1, priorityClassName="urgent")])
        self.assertIn("no PriorityClass with name urgent", found["outcome"][2])

    def test_shrinks_a_mismatch_to_a_fixture_that_fails(self):
        faulty = without_plugin("filter", "TaintToleration")
        documents = [URGENT, node("a", 4), TAINTED, node("b", 4), pod("p", 1), pod("q", 1)]
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as printed:
            status = compare(self.judge, faulty, [("one", faulty(documents))], parse(["-", "--out", folder]))
            file = Path(folder, "mismatch-one.yaml")
            text = file.read_text()
            replayed = subprocess.run([os.environ["SCHEDLAB_CONFORMANCE"], file], capture_output=True, text=True)
        self.assertEqual(status, 1)
        self.assertIn("shrunk to 3 objects", printed.getvalue())
        self.assertIn("effect: NoSchedule", text)
        self.assertNotIn("memory", text)
        self.assertEqual(replayed.returncode, 1)
        self.assertIn("feasible", replayed.stdout)

    def test_names_what_it_cannot_compare(self):
        extenders = [{"urlPrefix": "http://127.0.0.1:1", "filterVerb": "filter"}]
        configuration = {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}
        with self.assertRaisesRegex(NotComparable, "it has extenders"):
            trace([{**configuration, "extenders": extenders}])
        with self.assertRaisesRegex(NotComparable, "the run is of Kubernetes 1.2, but KUBE_BIN has"):
            self.judge.judge(replace(trace([node("a", 4)]), release="1.2"))


class Controllers(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.judge = ControllerJudge()
        cls.addClassCleanup(cls.judge.close)

    def test_a_random_scenario_agrees(self):
        verdict = self.judge.judge(trace_claims(generate_with_devices(DEVICE_SEEDS[-1])))
        self.assertIsNone(verdict.mismatch)
        for deed in ("claims made", "claims freed", "claims deleted", "evictions"):
            self.assertGreater(verdict.deeds[deed], 0, deed)

    def test_sees_a_claim_that_is_not_freed(self):
        gates = generate_with_devices(DEVICE_SEEDS[-1])[-1]["featureGates"]
        steps = [{"delete": {"pod": "p"}}]
        run = trace_claims(
            [*gpus("only"), {"apiVersion": "schedlab/v1", "kind": "Scenario", "featureGates": gates, "steps": steps}]
        )
        run.events = [(kind, event) for kind, event in run.events if event.get("writer") != "controller"]
        self.assertEqual(
            self.judge.judge(run).mismatch.differences()["claim"],
            [
                "claim default/c:",
                "  schedlab:   {'allocated': True, 'reservedFor': ['p']}",
                "  Kubernetes: {'allocated': False, 'reservedFor': []}",
            ],
        )


if __name__ == "__main__":
    if "KUBE_BIN" not in os.environ:
        print("skipped: KUBE_BIN does not name the folder of the real programs")
        sys.exit(77)
    unittest.main()
