"""The real kube-scheduler, made to answer about one pod at a time and to change nothing."""

from __future__ import annotations

import contextlib
import copy
import json
import os
import queue
import re
import select
import ssl
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from control_plane import ControlPlane, Object, gate_flags, program, wait_for

from .heard import Heard
from .trace import NotComparable, Setup

PATIENCE = 120  # Seconds.
NEVER = 10**6  # Seconds of back-off.
POD_PATH = re.compile(r"/api/v1/namespaces/([^/]+)/pods/([^/?]+)")
SLICES_SEEN = re.compile(
    r'^scheduler_event_handling_duration_seconds_count\{event="[^"]*ResourceSliceAdd"\} (\S+)', re.M
)
# It allocates devices on the nominated node, or else the next. Its binding is refused, so it keeps nothing.
TRIAL = "schedlab-trial"
TRIAL_PROFILE = {
    "schedulerName": TRIAL,
    "plugins": {
        "multiPoint": {
            "disabled": [{"name": "*"}],
            "enabled": [{"name": name} for name in ("PrioritySort", "DynamicResources", "DefaultBinder")],
        },
        **{point: {"disabled": [{"name": "*"}]} for point in ("preEnqueue", "postFilter", "preBind")},
    },
}
# It logs no claim's deletion. Once it has logged a write to this claim, it has seen all earlier changes to others.
MARKER = "schedlab-marker"


class OutOfStep(Exception):
    """kube-scheduler tried a pod again unasked, because an event reached it late."""


class Front(ThreadingHTTPServer):
    """What kube-scheduler takes for its API server. Reads go on to the real one. Writes are noted, and not made."""

    request_queue_size = 64

    def __init__(self, plane: ControlPlane) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.api_server = plane.url
        self.pod_writes: queue.SimpleQueue[tuple[str, Object]] = queue.SimpleQueue()  # Pod, and patched status.
        self.refuses_bindings = False
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(plane.folder / "certs/apiserver.crt", plane.folder / "certs/apiserver.key")
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Front

    def handle(self) -> None:
        with contextlib.suppress(OSError):  # The scheduler was stopped.
            super().handle()

    def do_GET(self) -> None:
        location = self.server.api_server + self.path
        self.wfile.write(
            f"HTTP/1.1 307 Temporary Redirect\r\nLocation: {location}\r\nContent-Length: 0\r\n\r\n".encode()
        )

    def do_PATCH(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.command == "PATCH" and (pod := POD_PATH.match(self.path)):
            self.server.pod_writes.put((f"{pod[1]}/{pod[2]}", json.loads(body).get("status", {})))
        status = "403 Forbidden" if self.server.refuses_bindings and self.path.endswith("/binding") else "200 OK"
        self.wfile.write(
            f"HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{{}}".encode()
        )

    do_POST = do_PUT = do_DELETE = do_PATCH

    def log_message(self, format: str, *args: Any) -> None:
        pass


def in_lockstep(setup: Setup, kubeconfig: str) -> Object:
    """The scenario's configuration, with what it takes for kube-scheduler to follow a run."""
    profiles = copy.deepcopy(setup.configuration.get("profiles")) or [{}]
    for profile in profiles:
        profile.setdefault("schedulerName", "default-scheduler")
        plugins = profile["plugins"] = profile.get("plugins") or {}
        # A gate is what holds a nominated pod back until its turn.
        plugins["preEnqueue"] = {"enabled": [{"name": "SchedulingGates"}], "disabled": [{"name": "*"}]}
        # These would take volumes and devices for the node that kube-scheduler drew, which need not be the run's.
        plugins["reserve"] = plugins["preBind"] = {"disabled": [{"name": "*"}]}
    return {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        **setup.configuration,
        "profiles": profiles + [TRIAL_PROFILE] * setup.has_devices,
        "parallelism": 1,
        "podInitialBackoffSeconds": NEVER,
        "podMaxBackoffSeconds": NEVER,
        "leaderElection": {"leaderElect": False},
        "clientConnection": {"kubeconfig": kubeconfig, "qps": -1},
    }


class Scheduler:
    def __init__(self, plane: ControlPlane) -> None:
        self._plane = plane
        version = subprocess.check_output([program("kube-scheduler"), "--version"], text=True)
        self.version = version.strip().rpartition(" v")[2]
        self._evicts_later = int(self.version.split(".")[1]) >= 33
        self._front = Front(plane)
        self._kubeconfig = plane.write_kubeconfig("front-kubeconfig", f"https://127.0.0.1:{self._front.server_port}")
        self.setup: Setup | None = None  # While it runs.
        self._pipe = -1
        self._lines: deque[str] = deque()
        self._unfinished = b""
        self._recent: deque[str] = deque(maxlen=5)

    def close(self) -> None:
        self._front.shutdown()
        self._front.server_close()

    def stop(self) -> None:
        self._plane.stop("kube-scheduler")
        self.setup = None

    def start(self, setup: Setup) -> None:
        """Returns once it has read the cluster, and watches it."""
        file = self._plane.folder / "lockstep.json"
        file.write_text(json.dumps(in_lockstep(setup, str(self._kubeconfig))))
        verbose = "--vmodule=schedule_one=10,eventhandlers=4,binder=5,preemption=2,executor=2,server=3"
        flags = [verbose, "--secure-port=0"]
        if setup.has_devices:
            flags = [
                f"{verbose},dynamicresources=5,assume_cache=10,default_binder=3",
                *self._plane.port_flags("kube-scheduler"),
            ]
        log = self._plane.spawn("kube-scheduler", f"--config={file}", *flags, *gate_flags(setup.gates), piped=True)
        assert log
        self._pipe, self._unfinished = log.fileno(), b""
        self._lines.clear()
        try:
            while '"Handlers synced"' not in self._line():
                pass
        except EOFError:
            raise NotComparable(f"kube-scheduler does not start: {self._recent[-1]}") from None
        self._take_writes()
        self.setup = setup

    def await_events(self, count: int) -> None:
        """Waits until it has been told of this many changes to pods, nodes and the marker."""
        while count > 0:
            line = self._line()
            if '"Attempting to schedule pod"' in line:
                raise OutOfStep(line)
            count -= " event for " in line or f'cacheKey="default/{MARKER}"' in line

    @contextlib.contextmanager
    def awaiting_slices(self, count: int) -> Iterator[None]:
        """On the way out, waits until it has seen this many more new ResourceSlices."""

        def seen() -> float:
            return sum(map(float, SLICES_SEEN.findall(self._plane.metrics("kube-scheduler"))))

        before = seen()
        yield
        wait_for(lambda: seen() >= before + count, "the new slices in kube-scheduler", PATIENCE)

    def trial(self, pod: str, give: Callable[[], None]) -> tuple[str, Object]:
        """The node that it finds for a pod of the trial profile, if any, and by claim what it allocates there."""
        self._front.refuses_bindings = True
        try:
            give()
            heard = self._hear()
            self._await_failure(pod)
        finally:
            self._front.refuses_bindings = False
        return heard.binding_to, heard.allocations()

    def answer(self, pod: str, nominated: str) -> Object:
        """Its attempt at the one pod that it has been given, in the terms of docs/fixtures/attempt.md."""
        heard = self._hear()
        if heard.bound:
            return heard.choice()
        writes = self._await_failure(pod)
        status = writes.pop(pod)
        nominated = status.get("nominatedNodeName", nominated) or ""
        answer = {"outcome": heard.outcome, "message": status["conditions"][0]["message"], "nominated": nominated}
        if heard.victims:
            displaced = sorted(other for other, patch in writes.items() if "nominatedNodeName" in patch)
            answer |= {"outcome": "Preempting", "victims": {nominated: sorted(heard.victims)}, "displaced": displaced}
        return answer | ({"deallocated": heard.deallocated} if heard.deallocated else {})

    def _hear(self) -> Heard:
        heard = Heard()
        while not heard.is_whole(self._evicts_later):
            heard.read(self._line())
        return heard

    def _await_failure(self, pod: str) -> dict[str, Object]:
        """The patches of the attempt, by pod."""
        # It patches the pod's status after it has logged the outcome, and other pods' before. Up to 1.33 it may first
        # clear the pod's nomination in a patch of its own.
        writes = self._take_writes()
        while "conditions" not in writes.get(pod, {}):
            writes.update([self._front.pod_writes.get(timeout=PATIENCE)])
        return writes

    def _take_writes(self) -> dict[str, Object]:
        writes = self._front.pod_writes
        return dict(writes.get() for _ in range(writes.qsize()))

    def _line(self) -> str:
        while not self._lines:
            if not select.select([self._pipe], [], [], PATIENCE)[0]:
                raise TimeoutError("kube-scheduler has fallen silent, after:\n" + "\n".join(self._recent))
            if not (chunk := os.read(self._pipe, 1 << 16)):
                raise EOFError("kube-scheduler has ended:\n" + "\n".join(self._recent))
            whole, _, self._unfinished = (self._unfinished + chunk).rpartition(b"\n")
            self._lines.extend(filter(None, whole.decode(errors="replace").split("\n")))
        self._recent.append(self._lines.popleft())
        return self._recent[-1]
