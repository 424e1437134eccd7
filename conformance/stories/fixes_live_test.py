"""Runs each form of a fix's command on the real control plane, and sees the trouble end."""

import json
import os
import sys
import unittest

from control_plane import wait_for

from stories.live.incident import IncidentTest, item, node, pod_spec, workload

SCHEDLAB = os.environ["SCHEDLAB"]
TAINTS = [{"key": "team", "value": "x", "effect": "NoSchedule"}]
CLAIM = {"accessModes": ["ReadWriteOnce"], "storageClassName": "local", "resources": {"requests": {"storage": "1Gi"}}}
LOCAL = item(
    "storage.k8s.io/v1",
    "StorageClass",
    "local",
    None,
    provisioner="kubernetes.io/no-provisioner",
    volumeBindingMode="WaitForFirstConsumer",
)


def web(replicas=1, cpu="1", **pod):
    return workload("Deployment", "web", replicas, pod_spec(cpu, **pod))


def with_disk():
    claims = [{"metadata": {"name": "data"}, "spec": CLAIM}]
    return workload("StatefulSet", "web", 1, pod_spec(), volumeClaimTemplates=claims)


def volume(name, host, **more):
    term = {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": [host]}]}
    spec = {"accessModes": ["ReadWriteOnce"], "storageClassName": "local", "capacity": {"storage": "1Gi"}, **more}
    spec |= {"local": {"path": "/disk"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}
    return item("v1", "PersistentVolume", name, None, spec=spec)


def budget(name, **terms):
    return item("policy/v1", "PodDisruptionBudget", name, spec={"selector": {"matchLabels": {"app": "web"}}, **terms})


class FixesTest(IncidentTest):
    def kubectl(self, line):
        self.call("kubectl", "-n", "shop", *line.split())
        self.cluster.settle()

    def run_fix(self, *starts, files=(), first=False):
        """Runs the fix whose commands start so, as if they were pasted into a shell."""
        fixes = self.answer(SCHEDLAB, "explain", "shop/web", "--live", *files)["fixes"]
        offered = [fix.get("commands", []) for fix in (fixes[:1] if first else fixes)]
        wanted = [one for one in offered if len(one) == len(starts) and all(map(str.startswith, one, starts))]
        self.assertTrue(wanted, [(fix["changes"], fix.get("commands")) for fix in fixes])
        for command in wanted[0]:
            self.call("/bin/sh", "-c", command)
        self.cluster.settle()

    def mend(self, *starts, first=False):
        self.assertFalse(self.cluster.is_healthy())
        self.run_fix(*starts, first=first)
        self.wait_until_healthy()

    def wait_until_healthy(self):
        wait_for(lambda: self.cluster.settle_for_good() or self.cluster.is_healthy(), "all replicas", seconds=40)

    def free_drain(self, *starts):
        steps = {"apiVersion": "schedlab/v1", "kind": "Scenario", "steps": [{"drain": {"node": "a"}}]}
        (self.folder / "drain.json").write_text(json.dumps(steps))
        pod = self.cluster.store.all("Pod")[0]["metadata"]["name"]
        (self.folder / "eviction.json").write_text(json.dumps(item("policy/v1", "Eviction", pod)))
        evict = ("kubectl", "create", "-f", "eviction.json", "--raw", f"/api/v1/namespaces/shop/pods/{pod}/eviction")
        self.call(*evict, status=1)
        self.run_fix(*starts, files=["drain.json"], first=True)
        self.call(*evict)

    def test_patch_of_a_workload(self):
        self.create(node("a", taints=TAINTS), web())
        self.mend("kubectl patch deployment/web")

    def test_patch_of_a_pod(self):
        self.create(node("a"))
        self.create(item("v1", "Pod", "web", spec=pod_spec(schedulingGates=[{"name": "example.com/gate"}])))
        self.run_fix("kubectl patch pod/web")
        self.assertEqual([pod["spec"].get("nodeName") for pod in self.cluster.store.all("Pod")], ["a"])

    def test_taint(self):
        self.create(node("a", taints=TAINTS), web())
        self.mend("kubectl taint")

    def test_uncordon(self):
        self.create(node("a", unschedulable=True), web())
        self.mend("kubectl uncordon", first=True)

    def test_label(self):
        self.create(node("a"), web(nodeSelector={"example.com/disk": "ssd"}))
        self.mend("kubectl label")

    def test_undo_of_a_deployment(self):
        self.create(node("a"), web(2))
        self.kubectl("set resources deployment/web --requests cpu=9")
        self.mend("kubectl rollout undo", first=True)

    def test_undo_of_a_statefulset(self):
        self.create(node("a"), workload("StatefulSet", "web", 2, pod_spec()))
        self.kubectl("set resources statefulset/web --requests cpu=9")
        self.mend("kubectl rollout undo", "kubectl delete pod", first=True)

    def test_delete_of_a_pod_of_an_old_template(self):
        self.create(node("a"), workload("StatefulSet", "web", 1, pod_spec("9")))
        self.kubectl("set resources statefulset/web --requests cpu=1")
        self.mend("kubectl delete pod", first=True)

    def test_patch_of_a_released_volume(self):
        gone = {"namespace": "shop", "name": "data-web-0", "uid": "gone"}
        self.create(node("a"), LOCAL, volume("v", "a", claimRef=gone))
        self.create(with_disk())
        self.assertFalse(self.cluster.is_healthy())
        self.run_fix("kubectl patch persistentvolume/v", first=True)
        # A busy kube-scheduler can miss that the volume is Available, and would look again only after five minutes.
        path = "/api/v1/persistentvolumes/v"
        wait_for(lambda: self.cluster.plane.call("GET", path)["status"]["phase"] != "Released", "a free volume")
        self.kubectl("annotate persistentvolume v example.com/woken=yes")
        self.wait_until_healthy()

    def test_delete_of_a_claim_whose_node_is_gone(self):
        self.create(node("a"), LOCAL, volume("v", "a"), with_disk())
        self.cluster.settle_for_good()
        self.create(node("b"), volume("w", "b"))
        self.kubectl("delete node a")
        self.kubectl("delete pod web-0 --wait=false")
        self.mend("kubectl delete pvc", "kubectl delete pod")

    def test_patch_of_a_quota(self):
        self.create(node("a"), item("v1", "ResourceQuota", "q", spec={"hard": {"requests.cpu": "1"}}))
        self.create(web(2))
        self.mend("kubectl patch resourcequota/q", first=True)

    def test_patch_of_a_namespace(self):
        self.kubectl("label namespace shop pod-security.kubernetes.io/enforce=baseline")
        self.create(node("a"), web(hostNetwork=True))
        self.mend("kubectl patch namespace/shop")

    def test_patch_of_a_limit_range(self):
        limits = [{"type": "Container", "min": {"cpu": "2"}}]
        self.create(node("a"), item("v1", "LimitRange", "r", spec={"limits": limits}))
        self.create(web())
        self.mend("kubectl patch limitrange/r")

    def test_create(self):
        self.create(node("a"), web(serviceAccountName="robot"))
        self.mend("echo ", first=True)

    def test_patch_of_a_budget(self):
        self.create(node("a"), web(2), budget("b", maxUnavailable=0))
        self.create(node("b"))
        self.free_drain("kubectl patch poddisruptionbudget/b")

    def test_patch_of_a_pod_autoscaler(self):
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
        scaler = item(
            "autoscaling/v2", "HorizontalPodAutoscaler", "h", spec={"scaleTargetRef": target, "maxReplicas": 4}
        )
        self.create(node("a"), web(), scaler, budget("b", minAvailable=1))
        self.create(node("b"))
        self.free_drain("kubectl patch horizontalpodautoscaler/h")

    def test_delete_of_a_second_budget(self):
        self.create(node("a"), web(2))
        # A pod's change reaches only one of its budgets, so the other would keep a status from before it was ready.
        self.wait_until_healthy()
        self.create(node("b"), budget("b", maxUnavailable=1), budget("c", maxUnavailable=1))
        self.free_drain("kubectl delete poddisruptionbudget/")


if __name__ == "__main__":
    if "KUBE_BIN" not in os.environ or "KUBECTL" not in os.environ:
        print("skipped: the real programs are not named in KUBE_BIN and KUBECTL")
        sys.exit(77)
    unittest.main()
