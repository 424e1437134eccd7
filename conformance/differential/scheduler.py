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
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from control_plane import ControlPlane, Object, program

from .heard import Heard
from .trace import NotComparable

PATIENCE = 120  # Seconds.
NEVER = 10**6  # Seconds of back-off.
POD_PATH = re.compile(r"/api/v1/namespaces/([^/]+)/pods/([^/?]+)")


class OutOfStep(Exception):
    """kube-scheduler tried a pod again unasked, because an event reached it late."""


class Front(ThreadingHTTPServer):
    """What kube-scheduler takes for its API server. Reads go on to the real one. Writes are noted, and not made."""

    request_queue_size = 64

    def __init__(self, plane: ControlPlane) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.api_server = plane.url
        self.pod_writes: queue.SimpleQueue[tuple[str, Object]] = queue.SimpleQueue()  # Pod, and patched status.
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
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}")

    do_POST = do_PUT = do_DELETE = do_PATCH

    def log_message(self, format: str, *args: Any) -> None:
        pass


def in_lockstep(configuration: Object, kubeconfig: str) -> Object:
    """The scenario's configuration, with what it takes for kube-scheduler to follow a run."""
    profiles = copy.deepcopy(configuration.get("profiles")) or [{}]
    for profile in profiles:
        plugins = profile["plugins"] = profile.get("plugins") or {}
        # A gate is what holds a nominated pod back until its turn.
        plugins["preEnqueue"] = {"enabled": [{"name": "SchedulingGates"}], "disabled": [{"name": "*"}]}
        # These would bind volumes for the node that kube-scheduler drew, which need not be the run's.
        plugins["reserve"] = plugins["preBind"] = {"disabled": [{"name": "*"}]}
    return {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        **configuration,
        "profiles": profiles,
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
        self.configuration: Object | None = None  # While it runs.
        self._pipe = -1
        self._lines: deque[str] = deque()
        self._unfinished = b""
        self._recent: deque[str] = deque(maxlen=5)

    def close(self) -> None:
        self._front.shutdown()
        self._front.server_close()

    def stop(self) -> None:
        self._plane.stop("kube-scheduler")
        self.configuration = None

    def start(self, configuration: Object) -> None:
        """Returns once it has read the cluster, and watches it."""
        file = self._plane.folder / "lockstep.json"
        file.write_text(json.dumps(in_lockstep(configuration, str(self._kubeconfig))))
        verbose = "--vmodule=schedule_one=10,eventhandlers=4,binder=5,preemption=2,executor=2,server=3"
        log = self._plane.spawn("kube-scheduler", f"--config={file}", "--secure-port=0", verbose, piped=True)
        assert log
        self._pipe, self._unfinished = log.fileno(), b""
        self._lines.clear()
        try:
            while '"Handlers synced"' not in self._line():
                pass
        except EOFError:
            raise NotComparable(f"kube-scheduler does not start: {self._recent[-1]}") from None
        self._take_writes()
        self.configuration = configuration

    def await_events(self, count: int) -> None:
        """Waits until it has been told of this many changes to pods and nodes."""
        while count > 0:
            line = self._line()
            if '"Attempting to schedule pod"' in line:
                raise OutOfStep(line)
            count -= " event for " in line

    def answer(self, pod: str, nominated: str) -> Object:
        """Its attempt at the one pod that it has been given, in the terms of docs/fixtures/attempt.md."""
        heard = Heard()
        while not heard.is_whole(self._evicts_later):
            heard.read(self._line())
        if heard.bound:
            return heard.choice()

        # It patches the pod's status after it has logged the outcome, and other pods' before. Up to 1.33 it may first
        # clear the pod's nomination in a patch of its own.
        writes = self._take_writes()
        while "conditions" not in writes.get(pod, {}):
            writes.update([self._front.pod_writes.get(timeout=PATIENCE)])
        status = writes.pop(pod)
        nominated = status.get("nominatedNodeName", nominated) or ""
        answer = {"outcome": heard.outcome, "message": status["conditions"][0]["message"], "nominated": nominated}
        if heard.victims:
            displaced = sorted(other for other, patch in writes.items() if "nominatedNodeName" in patch)
            answer |= {"outcome": "Preempting", "victims": {nominated: sorted(heard.victims)}, "displaced": displaced}
        return answer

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
