"""Runs `kubectl drain` until it ends, or can get no further."""

from __future__ import annotations

import json
import subprocess
import tempfile
import time

from control_plane import Object, Refused

from ..plan import Unplayable
from .clients import Clients
from .cluster import PATIENCE_SECONDS, Cluster
from .store import path_of


def refusal(cluster: Cluster, pod: Object) -> str | None:
    """Why the API server would not evict the pod now."""
    eviction = {
        "apiVersion": "policy/v1",
        "kind": "Eviction",
        "metadata": {"name": pod["metadata"]["name"]},
        "deleteOptions": {"dryRun": ["All"]},
    }
    try:
        cluster.plane.call("POST", f"{path_of(pod)}/eviction", eviction)
    except Refused as refused:
        return None if refused.status == 404 else str(json.loads(refused.reply)["message"])
    return None


def drain(cluster: Cluster, clients: Clients, node: str) -> str | None:
    """None if it finishes, or else the refusal that blocks it."""
    daemons = [pod for owner in cluster.store.all("DaemonSet") for pod in cluster.store.owned("Pod", owner)]
    to_go = {
        pod["metadata"]["uid"]
        for pod in cluster.store.all("Pod")
        if pod["spec"].get("nodeName") == node and pod not in daemons
    }

    def blocked() -> str | None:
        refusals = [refusal(cluster, pod) for pod in cluster.store.all("Pod") if pod["metadata"]["uid"] in to_go]
        return refusals[0] if refusals and all(refusals) else None

    command = clients.kubectl_command("drain", node, "--ignore-daemonsets", "--force", "--delete-emptydir-data")
    deadline = time.monotonic() + PATIENCE_SECONDS
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env=clients.environment) as kubectl,
    ):
        try:
            while time.monotonic() < deadline:
                ended = kubectl.poll()
                if ended == 0:
                    return None
                cluster.settle(quiet_seconds=0.5)
                if blocked():
                    cluster.settle_for_good()
                    cluster.settle(quiet_seconds=1.5)
                    cordoned = cluster.store.find("Node", node)["spec"].get("unschedulable")
                    if cordoned and (reason := blocked()):
                        return reason
                elif ended:
                    break
        finally:
            kubectl.kill()
        log.seek(0)
        raise Unplayable(f"the drain neither finished nor was refused: {log.read()[-1000:]}")
