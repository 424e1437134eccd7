"""Points the real kube-scheduler and schedlab at one extender in turn, and compares calls and decisions."""

import os
import sys
import time
import unittest

from control_plane import COLLECTIONS, ControlPlane, free_port, wait_for
from harness import CONFIGURATION, MockExtender, node, pod, run_schedlab

NODES = [node("a", 4), node("b", 4), node("c", 4), node("d", 8)]
URGENT = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "urgent"}, "value": 9}
RUNNING = [
    {**pod(f"old-{name}", {"cpu": cpu}, nodeName=name), "status": {"phase": "Running", "startTime": started}}
    for name, cpu, started in [
        ("a", 1, "2025-01-04T00:00:00Z"),
        ("b", 3, "2025-01-03T00:00:00Z"),
        ("c", 2, "2025-01-02T00:00:00Z"),
        ("d", 5, "2025-01-01T00:00:00Z"),
    ]
]
UNREACHABLE = "example.com/unreachable"

# A pod's name says how the extender treats it. For these, kube-scheduler quotes Go's libraries.
OWN_WORDS = {"filter-garbage", "filter-wrong-type", "refused", "preempt-garbage"}
SMALL = """plain lower-case reject-all silent-drop unknown-failed filter-error filter-500 filter-slow filter-garbage
    filter-wrong-type unknown-passed prioritize-500 prioritize-unknown bind-error""".split()
LARGE = (
    "preempt preempt-none preempt-500 preempt-garbage preempt-unknown-node preempt-unknown-pod preempt-empty".split()
)
PROBES = [
    *(pod(name, {"cpu": 0.5, "memory": "1024Mi"}) for name in SMALL),
    *(pod(name, {"cpu": 4}, priorityClassName="urgent") for name in LARGE),
    pod("refused", {"cpu": 0.5, UNREACHABLE: 1}),
]


def offered(body):
    return body["NodeNames"] or [item["metadata"]["name"] for item in body["Nodes"]["items"]]


def answer_filter(mode, body):
    names = offered(body)
    passed = [] if mode in ("reject-all", "silent-drop", "unknown-failed") else [n for n in names if n != "a"]
    if mode.startswith("preempt"):
        passed = names  # A second round of preemption would race with the first one's evictions.
    failed = {} if mode == "silent-drop" else {n: "no licence" for n in names if n not in passed}
    reply = {"FailedNodes": failed, "FailedAndUnresolvableNodes": {"b": "never"} if mode == "reject-all" else {}}
    if mode == "unknown-failed":
        failed["ghost"] = "haunted"
    if mode == "unknown-passed":
        passed = ["ghost"]
    if body["NodeNames"]:
        reply["NodeNames"] = passed
    else:
        items = {item["metadata"]["name"]: item for item in body["Nodes"]["items"]}
        reply["Nodes"] = {"items": [items.get(name, {"metadata": {"name": name}}) for name in passed]}
    if mode == "filter-slow":
        time.sleep(2.5)
    special = {
        "lower-case": {key.lower(): value for key, value in reply.items()},
        "filter-error": {"Error": "out of order"},
        "filter-500": 500,
        "filter-garbage": b"<html>",
        "filter-wrong-type": {"FailedNodes": []},
    }
    return special.get(mode, reply)


def answer_prioritize(mode, body):
    scores = [{"Host": name, "Score": {"b": 7, "c": 2}.get(name, 0)} for name in offered(body)]
    return {"prioritize-500": 500, "prioritize-unknown": [*scores, {"Host": "ghost", "Score": 9}]}.get(mode, scores)


def victim_uids(body):
    candidates = body["NodeNameToMetaVictims"] or body["NodeNameToVictims"]
    return {name: [p.get("UID") or p["metadata"]["uid"] for p in one["Pods"]] for name, one in candidates.items()}


def answer_preempt(mode, body):
    kept = {"c": {"Pods": [{"UID": uid} for uid in victim_uids(body)["c"]]}}
    candidates = {
        "preempt-none": {},
        "preempt-unknown-node": {"ghost": kept["c"]},
        "preempt-unknown-pod": {"c": {"Pods": [{"UID": "nobody"}]}},
        "preempt-empty": {**kept, "b": {"Pods": []}},
    }
    special = {"preempt-500": 500, "preempt-garbage": b"{"}
    return special.get(mode, {"NodeNameToMetaVictims": candidates.get(mode, kept)})


def pod_fields(sent):
    metadata, spec = sent["metadata"], sent["spec"]
    return {
        "metadata": {key: metadata.get(key) for key in ("name", "namespace", "labels", "annotations")},
        "has uid": bool(metadata["uid"]),
        "containers": [{key: c[key] for key in ("name", "image", "resources")} for c in spec["containers"]],
        "spec": {key: spec.get(key) for key in ("priority", "schedulerName", "tolerations", "nodeName")},
        "status": {key: sent["status"].get(key) for key in ("phase", "nominatedNodeName")},
    }


def node_fields(sent):
    metadata = {key: sent["metadata"][key] for key in ("name", "labels", "annotations")}
    return {**metadata, **{key: sent["status"][key] for key in ("capacity", "allocatable")}}


def relied_on(calls):
    """What an extender may rely on in each call, without the calls that retry an error."""
    seen = []
    for call in calls:
        body = call.body
        fields = {"path": call.path, "type": call.content_type, "null": {k: v is None for k, v in body.items()}}
        if "Pod" in body:
            fields["pod"] = pod_fields(body["Pod"])
        if "NodeNames" in body:
            fields["names"] = offered(body)
            fields["nodes"] = [node_fields(item) for item in (body["Nodes"] or {"items": []})["items"]]
        elif "PodUID" in body:
            fields |= {**body, "PodUID": body["PodUID"] == calls[0].body["Pod"]["metadata"]["uid"]}
        else:
            fields["victims"] = victim_uids(body)
            whole = (body["NodeNameToVictims"] or {}).items()
            fields["whole victims"] = {name: [pod_fields(p) for p in one["Pods"]] for name, one in whole}
        if fields not in seen:
            seen.append(fields)
    return seen


class ExtenderLiveTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.plane = ControlPlane()
        cls.addClassCleanup(cls.plane.close)
        for item in [URGENT, *NODES]:
            cls.plane.create(item)

    def setUp(self):
        self.really_bind = False
        self.extender = MockExtender(self.answer)
        self.addCleanup(self.extender.close)

    def answer(self, call):
        body, verb = call.body, call.path.rsplit("/", 1)[1]
        if verb != "bind":
            answer = {"filter": answer_filter, "prioritize": answer_prioritize, "preempt": answer_preempt}[verb]
            return answer(body["Pod"]["metadata"]["name"], body)
        if body["PodName"] == "bind-error":
            return {"Error": "no device is free"}
        if self.really_bind:
            binding = {"metadata": {"name": body["PodName"]}, "target": {"name": body["Node"]}}
            self.plane.call("POST", f"{COLLECTIONS['Pod']}/{body['PodName']}/binding", binding)
        return {}

    def has_cached_running(self, rounds):
        """The scheduler's cache and its queue hear of pods apart, so a probe could overtake the last status."""
        last = f"default/{RUNNING[-1]['metadata']['name']}"
        events = [
            message.split()[0]
            for message, fields in self.plane.scheduler_log()
            if fields.get("pod") == last and message.endswith("event for scheduled pod")
        ]
        return events.count("Add") == rounds and events[-1] == "Update"

    def real_decision(self, name):
        """None until the scheduler has finished with the pod."""
        totals = {}
        for message, fields in self.plane.scheduler_log():
            if fields.get("pod") != f"default/{name}":
                continue
            if message == "Calculated node's final score for pod":
                totals[fields["node"]] = int(fields["score"])
            elif message == "Successfully bound pod to node":
                gone = {p["metadata"]["name"] for p in RUNNING} - {p["metadata"]["name"] for p in self.plane.pods()}
                victims = [f"default/{victim}" for victim in sorted(gone)]
                return {"status": "Scheduled", "node": fields["node"], "totals": totals, "victims": victims}
            elif message.startswith("Error scheduling pod"):
                return {"status": "Error", "message": fields["err"], "totals": totals}
            # After a preemption that succeeds, the message has no suffix and the pod is tried again.
            elif message.startswith("Unable to schedule pod") and "preemption: " in fields["err"]:
                return {"status": "Unschedulable", "message": fields["err"], "totals": totals}
        return None

    def own_decision(self, items, name):
        result = run_schedlab(items, "--call-extenders", "--call-extender-binds")
        (decided,) = [one for one in result["pods"] if one["name"] == name]
        totals = {one["name"]: one["total"] for one in decided["nodes"] if "total" in one}
        if decided["status"] == "Scheduled":
            return {
                "status": "Scheduled",
                "node": decided["node"],
                "totals": totals,
                "victims": decided.get("victims", []),
            }
        return {"status": decided["status"], "message": decided["message"], "totals": totals}

    def compare(self, **settings):
        verbs = {f"{verb}Verb": verb for verb in ("filter", "prioritize", "preempt", "bind")}
        unreachable = {
            "urlPrefix": f"http://127.0.0.1:{free_port()}",
            "filterVerb": "filter",
            "managedResources": [{"name": UNREACHABLE, "ignoredByScheduler": True}],
        }
        main = {"urlPrefix": self.extender.url + "/v1/", "weight": 3, "httpTimeout": "2s", **verbs}
        configuration = {
            **CONFIGURATION,
            "parallelism": 1,
            "podInitialBackoffSeconds": 600,
            "podMaxBackoffSeconds": 600,
            "extenders": [{**main, **settings}, {**unreachable, **settings}],
        }
        self.plane.delete_pods()
        self.plane.start_scheduler(configuration)
        statuses = set()
        for rounds, probe in enumerate(PROBES, 1):
            name = probe["metadata"]["name"]
            with self.subTest(name):
                self.plane.delete_pods()
                # As stored, so that victims have the same uids on both sides.
                running = [self.plane.create(one) for one in RUNNING]
                wait_for(lambda rounds=rounds: self.has_cached_running(rounds), "the running pods to be cached", 30)
                self.really_bind, self.extender.calls = True, []
                self.plane.create(probe)
                try:
                    real = wait_for(lambda name=name: self.real_decision(name), f"a decision on {name}", 30)
                    real_calls = relied_on(self.extender.calls)
                finally:
                    # Before the others, whose leaving would bring it another attempt.
                    self.plane.call("DELETE", f"{COLLECTIONS['Pod']}/{name}?gracePeriodSeconds=0")

                self.really_bind, self.extender.calls = False, []
                own = self.own_decision([configuration, URGENT, *NODES, *running, probe], name)
                if name in OWN_WORDS and "message" in real:
                    self.assertTrue(own.pop("message") and real.pop("message"))
                self.assertEqual(own, real)
                self.assertEqual(relied_on(self.extender.calls), real_calls)
                self.assertTrue(real_calls)
                statuses.add(real["status"])
        return statuses

    def test_with_whole_nodes(self):
        self.assertEqual(self.compare(), {"Scheduled", "Unschedulable", "Error"})

    def test_with_node_names(self):
        self.assertEqual(self.compare(nodeCacheCapable=True), {"Scheduled", "Unschedulable", "Error"})

    def test_ignorable(self):
        self.assertEqual(self.compare(nodeCacheCapable=True, ignorable=True), {"Scheduled", "Unschedulable"})


if __name__ == "__main__":
    if "KUBE_BIN" not in os.environ:
        print("skipped: KUBE_BIN does not name the folder of the real programs")
        sys.exit(77)
    unittest.main()
