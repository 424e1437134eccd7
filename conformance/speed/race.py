"""kube-scheduler's side of the race."""

import json
import os
import re
import ssl
import time
from contextlib import closing
from http.client import HTTPSConnection

from control_plane import ControlPlane, free_port, wait_for
from objects import Object
from placements import is_pending

METRIC = "scheduler_scheduling_algorithm_duration_seconds"
PATIENCE_SECONDS = 3600


def start_scheduler(plane: ControlPlane, requests_a_second: int) -> HTTPSConnection:
    """Starts kube-scheduler with its default profile and no extra logging. Returns the way to its metrics."""
    port, file = free_port(), plane.folder / "scheduler.json"
    configuration = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "leaderElection": {"leaderElect": False},
        "clientConnection": {
            "kubeconfig": str(plane.folder / "kubeconfig"),
            "qps": requests_a_second,
            "burst": max(requests_a_second, 100),
        },
    }
    file.write_text(json.dumps(configuration))
    # It takes the API server's certificate, which is there already and names this address.
    certificate = plane.folder / "certs/apiserver.crt"
    plane.spawn(
        "kube-scheduler",
        f"--config={file}",
        "--bind-address=127.0.0.1",
        f"--secure-port={port}",
        f"--tls-cert-file={certificate}",
        f"--tls-private-key-file={certificate.with_suffix('.key')}",
        "--authorization-always-allow-paths=/metrics",
    )
    return HTTPSConnection("127.0.0.1", port, timeout=60, context=ssl.create_default_context(cafile=certificate))


def make_claims(plane: ControlPlane) -> None:
    """Runs the real controller until every pod has the claims of its templates. That time is not counted."""
    plane.start_controllers("resourceclaim-controller")

    def are_made() -> bool:
        time.sleep(1)
        return all("resourceClaimStatuses" in pod["status"] for pod in plane.pods())

    wait_for(are_made, "the pods' claims", PATIENCE_SECONDS)
    plane.stop("kube-controller-manager")


def cycles_so_far(scheduler: HTTPSConnection) -> tuple[int, float]:
    """How many there have been, and their seconds in all."""
    with closing(scheduler):
        scheduler.request("GET", "/metrics")
        values = dict(re.findall(rf"^{METRIC}_(count|sum) (.+)$", scheduler.getresponse().read().decode(), re.M))
    return int(float(values["count"])), float(values["sum"])


def kube_scheduler_seconds(objects: list[Object]) -> float:
    """The mean time of a cycle's algorithm, once for each pending pod."""
    # Go's defaults, in place of the thrifty settings that the tests run these programs with.
    os.environ.update(GOMAXPROCS=str(len(os.sched_getaffinity(0))), GOGC="100")
    pods = sum(map(is_pending, objects))
    with closing(ControlPlane()) as plane:
        for item in objects:
            plane.create({key: value for key, value in item.items() if key != "status" or item["kind"] == "Node"})
        if any(item["kind"] == "ResourceClaimTemplate" for item in objects):
            make_claims(plane)
        # Binding is starved, to leave the processors to the algorithm. Preemption needs its requests answered.
        scheduler = start_scheduler(plane, 200 if objects[0]["kind"] == "PriorityClass" else 5)
        for second in range(PATIENCE_SECONDS):
            time.sleep(1)
            try:
                cycles, seconds = cycles_so_far(scheduler)
            except (ConnectionRefusedError, KeyError) as error:
                if second < 60:
                    continue
                raise RuntimeError((plane.folder / "kube-scheduler.log").read_text()[-2000:]) from error
            if cycles >= pods:
                return seconds / cycles * pods
    raise TimeoutError(f"kube-scheduler has not tried {pods} pods after {PATIENCE_SECONDS} s")
