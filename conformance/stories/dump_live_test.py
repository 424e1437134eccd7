"""Reads the real API server with --live and `dump`, as its administrator and as users who may read less."""

import gzip
import json
import os
import shlex
import stat
import sys
import unittest

from stories.live.incident import IncidentTest, item, node, pod_spec, workload

SCHEDLAB = os.environ["SCHEDLAB"]
RBAC = "rbac.authorization.k8s.io/v1"
PASSWORD = "hunter2"


class DumpTest(IncidentTest):
    def setUp(self):
        super().setUp()
        pod = pod_spec("3")
        pod["containers"][0]["env"] = [{"name": "PASSWORD", "value": PASSWORD}]
        secret = item("v1", "Secret", "key", stringData={"key": "never-fetched"})
        self.create(node("worker-one"), secret, workload("Deployment", "checkout", 2, pod))

    def as_user(self, name, role_kind, resources):
        """Adds a context for someone who may read these, in `shop` or everywhere."""
        namespace = "shop" if role_kind == "Role" else None
        rules = [{"apiGroups": ["*"], "resources": resources, "verbs": ["get", "list"]}]
        binding = {"roleRef": {"kind": role_kind, "name": name}, "subjects": [{"kind": "User", "name": name}]}
        self.create(
            item(RBAC, role_kind, name, namespace, rules=rules),
            item(RBAC, f"{role_kind}Binding", name, namespace, **binding),
        )
        config = json.loads(self.kubeconfig.read_text())
        config["users"].append({"name": name, "user": {**config["users"][0]["user"], "as": name}})
        config["contexts"].append({"name": name, "context": {"cluster": "only", "user": name, "namespace": "shop"}})
        (self.folder / "users").write_text(json.dumps(config))
        return "--kubeconfig", "users", "--context", name

    def spy_on_kubectl(self):
        log, spy = self.folder / "calls", self.folder / "spy/kubectl"
        spy.parent.mkdir()
        spy.write_text(f'#!/bin/sh\necho "$*" >> {log}\nexec {shlex.quote(os.environ["KUBECTL"])} "$@"\n')
        spy.chmod(0o700)
        self.environment["PATH"] = str(spy.parent)
        return log

    def test_a_dump_is_private_and_gives_the_verdict_of_live(self):
        calls = self.spy_on_kubectl()
        live = self.answer(SCHEDLAB, "explain", "shop/checkout", "--live")
        self.assertEqual(live["message"], self.scheduler_says())
        self.call(SCHEDLAB, "dump", "dump.json.gz")
        asked = calls.read_text()
        self.assertEqual({line.split()[0] for line in asked.splitlines()}, {"get"})
        self.assertNotIn("secret", asked.lower())

        dump = self.folder / "dump.json.gz"
        self.assertEqual(stat.S_IMODE(dump.stat().st_mode), 0o600)
        self.assertNotIn(b'"Secret"', gzip.decompress(dump.read_bytes()))
        saved = self.answer(SCHEDLAB, "explain", "shop/checkout", dump)
        self.assertEqual(calls.read_text(), asked)
        for part in ("summary", "message"):
            self.assertEqual(saved[part], live[part])
        self.assertEqual([fix["commands"] for fix in saved["fixes"]], [fix["commands"] for fix in live["fixes"]])

        (self.folder / "smaller.json").write_text(json.dumps(workload("Deployment", "checkout", 1, pod_spec("500m"))))
        verdicts = [self.call(SCHEDLAB, "check", given, "smaller.json").stdout for given in ("--live", dump)]
        self.assertEqual(*verdicts)

    def test_a_hidden_dump_can_be_posted(self):
        self.assertIn(PASSWORD, self.call(SCHEDLAB, "dump").stdout)
        self.assertNotIn(PASSWORD, self.call(SCHEDLAB, "dump", "--hide").stdout)
        self.call(SCHEDLAB, "dump", "--hide", "names", "hidden.json")
        self.assertNotRegex((self.folder / "hidden.json").read_text(), f"{PASSWORD}|checkout|shop|worker-one")
        (group,) = self.answer(SCHEDLAB, "explain", "hidden.json")["groups"]
        self.assertEqual(group["example"]["message"], self.scheduler_says())

    def test_a_user_of_one_namespace_gets_what_the_cluster_says(self):
        done = self.call(SCHEDLAB, "explain", "checkout", "--live", *self.as_user("dev", "Role", ["*"]))
        self.assertRegex(done.stderr, r"forbidden to this user: nodes.*Without nodes no pod's place can be judged")
        self.assertRegex(done.stderr, r"read only in the namespace shop: .*pods")
        self.assertIn(self.scheduler_says(), done.stdout)
        self.assertNotIn("Add 1 node", done.stdout)

    def test_a_forbidden_kind_is_named_with_what_hangs_on_it(self):
        readable = ["nodes", "pods", "namespaces", "deployments", "replicasets", "serviceaccounts"]
        user = self.as_user("viewer", "ClusterRole", readable)
        done = self.call(SCHEDLAB, "dump", "dump.json", *user)
        self.assertRegex(done.stderr, r"forbidden to this user: .*poddisruptionbudgets.*no budget holds back a drain")
        saved = self.call(SCHEDLAB, "explain", "checkout", "dump.json")
        self.assertIn("no budget holds back a drain", saved.stderr)
        self.assertIn(self.scheduler_says(), saved.stdout)

    def test_failures_of_kubectl_are_told_and_write_nothing(self):
        said = self.call(SCHEDLAB, "dump", "dump.json", "--context", "$(absent)", status=2).stderr
        self.assertRegex(said, r"`kubectl get pods` has failed: .*\$\(absent\)")
        said = self.call(SCHEDLAB, "dump", "dump.json", *self.as_user("guest", "Role", ["events"]), status=2).stderr
        self.assertIn("may list neither nodes nor the pods", said)
        self.environment["PATH"] = str(self.folder)
        self.assertIn("there is no kubectl on the PATH", self.call(SCHEDLAB, "dump", "dump.json", status=2).stderr)
        self.assertFalse((self.folder / "dump.json").exists())


if __name__ == "__main__":
    if "KUBE_BIN" not in os.environ or "KUBECTL" not in os.environ:
        print("skipped: the real programs are not named in KUBE_BIN and KUBECTL")
        sys.exit(77)
    unittest.main()
