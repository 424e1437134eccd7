"""kubectl and Helm, as a team would run them. KUBECTL, HELM3 and HELM4 name the programs."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from control_plane import Object
from differential.fixture import to_yaml

from ..plan import Plan, identity
from .workloads import KINDS

PROGRAMS = ("KUBECTL", "HELM3", "HELM4")
DUMPED = (
    "nodes,pods,ns,pc,runtimeclasses,limits,pdb,svc,deploy,rs,rc,sts,ds,jobs,pv,pvc,sc,csidrivers,"
    "csistoragecapacities,csinodes,volumeattachments,resourcequotas,hpa,serviceaccounts,controllerrevisions,cronjobs,"
    "mutatingwebhookconfigurations"
)
RELEASE = "app"


class ClientError(RuntimeError):
    """kubectl or Helm has given an error."""


def client(variable: str) -> str:
    if variable not in os.environ:
        raise RuntimeError(f"{variable} does not name a program: run ci/differential, which sets it")
    return os.environ[variable]


def manifests(items: list[Object]) -> str:
    return "---\n".join(map(to_yaml, items))


def edited(live: Any, old: Any, new: Any) -> Any:
    """`live` after the edit that turns `old` into `new`, as a person would make it in an export."""
    if old == new:
        return live
    if all(isinstance(one, dict) for one in (live, old, new)):
        kept = {key: value for key, value in live.items() if key in new or key not in old}
        return kept | {key: edited(live.get(key), old.get(key), value) for key, value in new.items()}
    if all(isinstance(one, list) for one in (live, old, new)) and len(live) == len(old) == len(new):
        return list(map(edited, live, old, new))
    return new


class Clients:
    def __init__(self, folder: Path, plan: Plan) -> None:
        self._folder = folder
        self._plan = plan
        self._kubeconfig, self._namespace = f"--kubeconfig={folder}/kubeconfig", f"--namespace={plan.namespace}"
        self.environment = os.environ | {"GOMAXPROCS": "1", "GOGC": "400", "KUBECACHEDIR": f"{folder}/cache"}
        self.environment |= {f"HELM_{part}_HOME": f"{folder}/helm" for part in ("CACHE", "CONFIG", "DATA")}

    def kubectl_command(self, *arguments: str) -> list[str]:
        """`apply` takes each object's own namespace, and the other commands the plan's."""
        return [client("KUBECTL"), self._kubeconfig, *[self._namespace] * (arguments[0] != "apply"), *arguments]

    def kubectl(self, *arguments: str, given: str = "") -> str:
        return self._run(self.kubectl_command(*arguments), given)

    def dump(self) -> Object:
        dump: Object = json.loads(self.kubectl("get", DUMPED, "-A", "-o", "json", "--show-managed-fields"))
        for item in dump["items"]:
            for webhook in item.get("webhooks", []):
                webhook["clientConfig"] = {"service": {"namespace": "mesh", "name": "injector", "port": 443}}
        return dump

    def change(self) -> tuple[list[Object], str]:
        """The objects to apply, and their text as schedlab gets it."""
        items = self._plan.change
        if self._plan.method.startswith("helm"):
            return items, self._helm(items, "template")
        if self._plan.method == "export":
            items = list(map(self._exported, items))
        return items, manifests(items)

    def apply(self, items: list[Object]) -> None:
        if self._plan.method.startswith("helm"):
            self._helm(items, "upgrade", "--install")
        else:
            flags = ["--server-side"] * (self._plan.method == "server-side")
            self.kubectl("apply", *flags, "-f", "-", given=manifests(items))

    def _exported(self, new: Object) -> Object:
        """Only of workloads: an autoscaler's status is written at any time, which would make its export stale."""
        old = next((one for one in self._plan.before if identity(one) == identity(new)), None)
        if old is None or new["kind"] not in KINDS:
            return new
        live = json.loads(self.kubectl("get", new["kind"], new["metadata"]["name"], "-o", "json"))
        result: Object = edited(live, old, new)
        return result

    def _helm(self, items: list[Object], *command: str) -> str:
        chart = self._folder / "chart"
        (chart / "templates").mkdir(parents=True, exist_ok=True)
        (chart / "Chart.yaml").write_text(to_yaml({"apiVersion": "v2", "name": RELEASE, "version": "1.0.0"}))
        (chart / "templates/all.yaml").write_text(manifests(items))
        helm = client(self._plan.method.upper())
        return self._run([helm, self._kubeconfig, self._namespace, *command, RELEASE, str(chart)])

    def _run(self, command: list[str], given: str = "") -> str:
        done = subprocess.run(command, input=given, capture_output=True, text=True, env=self.environment, timeout=300)
        if done.returncode:
            raise ClientError(done.stderr.strip())
        return done.stdout
