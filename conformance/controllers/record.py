"""Plays the cases on the real controllers, scheduler and kubectl, and writes what happened as a fixture.

usage: record.py FIXTURE
"""

from __future__ import annotations

import contextlib
import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from control_plane import ControlPlane, Object, Refused, program

from controllers.cases import CASES, Case

CONTROLLERS = (
    "deployment,replicaset,replicationcontroller,statefulset,daemonset,job,disruption,taint-eviction-controller"
)
UNREACHABLE = "node.kubernetes.io/unreachable"
QUIET_SECONDS = 1.5
DRAIN_RETRY_SECONDS = 6  # kubectl tries a refused eviction again after five.


def census(pods: list[Object], *, settled: bool, with_nodes: bool = False) -> Object:
    def label(pod: Object) -> str:
        metadata, node = pod["metadata"], pod["spec"].get("nodeName")
        return str(pod["spec"]["containers"][0]["image"]) + "".join(
            text
            for text, applies in (
                (f" as {metadata['name']}", metadata["ownerReferences"][0]["kind"] == "StatefulSet"),
                (f" on {node}", node and with_nodes),
                (" terminating", "deletionTimestamp" in metadata),
                (" pending", settled and not node),
            )
            if applies
        )

    return dict(sorted(Counter(map(label, pods)).items()))


class Player:
    """One case, in a namespace of its own."""

    def __init__(self, plane: ControlPlane, namespace: str) -> None:
        self._plane = plane
        self._pods = f"/api/v1/namespaces/{namespace}/pods"
        self._kubectl = [
            program("kubectl"),
            f"--kubeconfig={plane.folder}/kubeconfig",
            f"--cache-dir={plane.folder}/cache",
            f"--namespace={namespace}",
        ]
        self._failed: set[str] = set()
        self._have: dict[str, set[str]] = {}
        self.kubectl("create", "namespace", namespace)

    def kubectl(self, *arguments: str, given: Object | None = None) -> None:
        subprocess.run(
            [*self._kubectl, *arguments], input=json.dumps(given), text=True, check=True, stdout=subprocess.DEVNULL
        )

    def play(self, case: Case) -> Object:
        states = []
        for step in [{"apply": {"apiVersion": "v1", "kind": "List", "items": case.input}}, *case.steps]:
            ((action, what),) = step.items()
            if action == "drain":
                state: Object = {"blocked": not self.drain(what["node"])}
            else:
                self.act(action, what)
                state = {"waves": self.settle()}
            states.append({"pods": census(self.pods(), settled=True, with_nodes=case.with_nodes), **state})
        have = {app: sorted(parts) for app, parts in sorted(self._have.items())}
        self.kubectl(
            "delete",
            "deploy,rs,rc,sts,ds,job,pdb,pods,nodes",
            "--all",
            "--force",
            "--wait=false",
            "--cascade=background",
        )
        return {"states": states, "podsHave": have}

    def act(self, action: str, what: Object) -> None:
        match action, what:
            case "apply", _:
                self.kubectl("apply", "--validate=false", "-f", "-", given=what)
            case "scale", _:
                self.kubectl("scale", what["workload"], f"--replicas={what['replicas']}")
            case "delete", {"pod": name}:
                self.kubectl("delete", "pod", name, "--wait=false")
            case "delete", {"pods": {"app": app}}:
                self.kubectl("delete", "pods", f"--selector=app={app}", "--wait=false")
            case "uncordon", _:
                self.kubectl("uncordon", what["node"])
            case "label" | "taint", _:
                added = [f"{key}={value}" for key, value in what.get("set", {}).items()] or [
                    what.get("add") or f"{what['remove']}-"
                ]
                self.kubectl(action, "node", what["node"], *added)
            case "fail", _:
                self._failed.add(what["node"])
                self.kubectl("taint", "node", what["node"], f"{UNREACHABLE}:NoSchedule", f"{UNREACHABLE}:NoExecute")
                for pod in self.pods():
                    if pod["spec"].get("nodeName") in self._failed:
                        self.set_ready(pod, "False")
            case "wait", _:
                time.sleep(int(str(what).removesuffix("s")))
            case _:
                raise ValueError(f"{action} cannot be played")

    def drain(self, node: str) -> bool:
        """Whether it finished."""
        command = [*self._kubectl, "drain", node, "--ignore-daemonsets", "--force"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as drain:
            before = None
            while drain.poll() is None and before != (before := self.pods()):
                time.sleep(DRAIN_RETRY_SECONDS)
                self.settle()
            drain.kill()
            return drain.wait() == 0

    def pods(self) -> list[Object]:
        pods: list[Object] = self._plane.call("GET", self._pods)["items"]
        for pod in pods:
            have = self._have.setdefault(pod["metadata"]["labels"]["app"], set())
            have.update(pod["metadata"]["labels"])
            have.update(
                "claim " + volume["persistentVolumeClaim"]["claimName"] for volume in pod["spec"].get("volumes", [])
            )
            for toleration in pod["spec"]["tolerations"]:
                have.add(
                    ":".join(
                        str(toleration[key]) for key in ("key", "effect", "tolerationSeconds") if key in toleration
                    )
                )
        return pods

    def set_ready(self, pod: Object, status: str) -> None:
        ready = {"type": "Ready", "status": status, "lastTransitionTime": "2025-01-01T00:00:00Z"}
        self._plane.call(
            "PATCH",
            f"{self._pods}/{pod['metadata']['name']}/status",
            {"status": {"phase": "Running", "conditions": [ready]}},
        )

    def settle(self) -> list[Object]:
        """Plays the kubelets until they have nothing to do. Returns a census from before each wave of starts."""
        waves = []
        while True:
            pods = self.pods()
            time.sleep(QUIET_SECONDS)
            if pods != self.pods():
                continue
            mine = [pod for pod in pods if pod["spec"].get("nodeName") not in {None, *self._failed}]
            leaving = [pod for pod in mine if "deletionTimestamp" in pod["metadata"]]
            if starting := [pod for pod in mine if pod["status"]["phase"] == "Pending" and pod not in leaving]:
                waves.append(census(pods, settled=False))
                for pod in starting:
                    self.set_ready(pod, "True")
            elif not leaving:
                return waves
            else:
                for pod in leaving:
                    with contextlib.suppress(Refused):
                        self._plane.call("DELETE", f"{self._pods}/{pod['metadata']['name']}?gracePeriodSeconds=0")


def as_yaml(case: Case, seen: Object) -> str:
    def listed(key: str, items: list[Object], indent: str = "    ") -> str:
        return f"{indent}{key}:" + ("".join(f"\n{indent}  - {json.dumps(item)}" for item in items) or " []") + "\n"

    return (
        f"  - title: {case.title}\n"
        + ("    withNodes: true\n" if case.with_nodes else "")
        + listed("input", case.input)
        + listed("steps", case.steps)
        + "    expect:\n"
        + listed("states", seen["states"], "      ")
        + f"      podsHave: {json.dumps(seen['podsHave'])}\n"
    )


def main(fixture: str) -> None:
    plane = ControlPlane()
    try:
        plane.start_scheduler(
            {
                "apiVersion": "kubescheduler.config.k8s.io/v1",
                "kind": "KubeSchedulerConfiguration",
                "podMaxBackoffSeconds": 1,
            }
        )
        plane.spawn(
            "kube-controller-manager",
            f"--kubeconfig={plane.folder}/kubeconfig",
            f"--controllers={CONTROLLERS}",
            "--leader-elect=false",
            "--secure-port=0",
            "--kube-api-qps=200",
            "--kube-api-burst=200",
        )
        time.sleep(10 * QUIET_SECONDS)  # It has no endpoint that says that its controllers run.
        version = plane.call("GET", "/version")["gitVersion"]
        text = f"# Recorded from Kubernetes {version} by conformance/controllers/record.py.\n"
        text += "apiVersion: schedlab/v1\nkind: Fixture\ndefaults: {run: controllers}\ncases:\n"
        for number, case in enumerate(CASES):
            print(case.title, file=sys.stderr)
            text += as_yaml(case, Player(plane, f"case-{number}").play(case))
        Path(fixture).write_text(text)
    finally:
        plane.close()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
