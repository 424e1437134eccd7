"""A real etcd, kube-apiserver and kube-scheduler on loopback, to hold schedlab against.

The programs come from the folder that KUBE_BIN names.
"""

from __future__ import annotations

import base64
import contextlib
import http.client
import json
import os
import re
import secrets
import select
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any, TypeVar

Object = dict[str, Any]
T = TypeVar("T")

COLLECTIONS = {
    "Node": "/api/v1/nodes",
    "Pod": "/api/v1/namespaces/default/pods",
    "PriorityClass": "/apis/scheduling.k8s.io/v1/priorityclasses",
    "DeviceClass": "/apis/resource.k8s.io/v1/deviceclasses",
    "ResourceSlice": "/apis/resource.k8s.io/v1/resourceslices",
    "ResourceClaimTemplate": "/apis/resource.k8s.io/v1/namespaces/default/resourceclaimtemplates",
}
# These wait for a kubelet and for controllers.
WITHOUT_CONTROLLERS = ("--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",)
LOG_LINE = re.compile(r'^[^\]]*\] "([^"]*)"(.*)$')
LOG_FIELD = re.compile(r' (\w+)=("(?:[^"\\]|\\.)*"|\S+)')


class Refused(RuntimeError):
    """The API server has refused a request."""

    def __init__(self, request: str, status: int, reply: str) -> None:
        super().__init__(f"{request}: {reply}")
        self.status = status
        self.reply = reply


def program(name: str) -> str:
    if found := shutil.which(name, path=os.environ.get("KUBE_BIN", "")):
        return found
    raise RuntimeError(f"{name} was not found: run ci/test, or set KUBE_BIN to the folder that has it")


def parse_log_line(line: str) -> tuple[str, dict[str, str]] | None:
    """The message of a structured log line, and its fields."""
    if not (match := LOG_LINE.match(line)):
        return None
    fields = LOG_FIELD.findall(match[2])
    return match[1], {key: json.loads(value) if value[0] == '"' else value for key, value in fields}


def gate_flags(gates: dict[str, bool]) -> list[str]:
    return [f"--feature-gates={name}={json.dumps(value)}" for name, value in sorted(gates.items())]


def free_port() -> int:
    """It is below those that systems give to connections, one of which could take it before its server starts."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def wait_for(check: Callable[[], T | None], what: str, seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if value := check():
            return value
        time.sleep(0.02)
    raise TimeoutError(f"no sign of {what} after {seconds} s")


class ControlPlane:
    def __init__(self, admission: Sequence[str] = WITHOUT_CONTROLLERS) -> None:
        """`admission` has the API server's flags that choose its admission plugins."""
        self._folder = Path(tempfile.mkdtemp(prefix="control-plane-"))
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._ports: dict[str, int] = {}  # Of the components that have one.
        self._token = os.urandom(16).hex()
        self._port = free_port()
        self._etcd_port = free_port()
        self._admission = admission
        self._features: list[str] = []
        self._connections: dict[tuple[int, int], http.client.HTTPConnection] = {}  # By thread and port.
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    @property
    def url(self) -> str:
        return f"https://127.0.0.1:{self._port}"

    @property
    def folder(self) -> Path:
        """It holds `kubeconfig`, `certs/` and the logs, and is removed at the end."""
        return self._folder

    def close(self) -> None:
        for connection in self._connections.values():
            connection.close()
        for name in reversed(list(self._children)):
            self.stop(name)
        shutil.rmtree(self._folder, ignore_errors=True)

    def set_features(self, gates: dict[str, bool], versions: Sequence[str] = ()) -> None:
        """Restarts the API server, unless it has these feature gates and serves these extra versions already."""
        features = gate_flags(gates) + [f"--runtime-config={version}" for version in versions]
        if features != self._features:
            self._features = features
            self._start_api_server()

    def call(self, method: str, path: str, body: Object | None = None) -> Object:
        status, reply = self._request(self._port, method, path, body)
        if status >= 300:
            raise Refused(f"{method} {path}", status, reply.decode())
        parsed: Object = json.loads(reply)
        return parsed

    def create(self, item: Object) -> Object:
        """Stores the object with its status, and returns it as stored."""
        collection = COLLECTIONS[item["kind"]]
        stored = self.call("POST", collection + "?fieldValidation=Strict", item)
        if item["kind"] == "Pod" and "status" in item:
            stored = self.call("PATCH", f"{collection}/{item['metadata']['name']}/status", {"status": item["status"]})
        return stored

    def write_etcd(self, key: str, item: Object | None) -> str:
        """Stores the object as it is, past admission, or erases it. Returns the new resourceVersion."""
        body = {"key": base64.b64encode(key.encode()).decode()}
        if item is not None:
            body["value"] = base64.b64encode(json.dumps(item).encode()).decode()
        return str(self.call_etcd("put" if item else "deleterange", body)["header"]["revision"])

    def erase_folder(self, folder: str) -> None:
        """Erases all objects below this key of etcd's, whatever their finalizers."""
        first, end = (base64.b64encode(f"{folder}{last}".encode()).decode() for last in "/0")
        self.call_etcd("deleterange", {"key": first, "range_end": end})

    def call_etcd(self, operation: str, body: Object) -> Object:
        status, reply = self._request(self._etcd_port, "POST", f"/v3/kv/{operation}", body)
        if status != 200:
            raise RuntimeError(f"etcd refused a {operation}: {reply.decode()}")
        parsed: Object = json.loads(reply)
        return parsed

    def pods(self) -> list[Object]:
        return [{"apiVersion": "v1", "kind": "Pod", **pod} for pod in self.call("GET", COLLECTIONS["Pod"])["items"]]

    def delete_pods(self) -> None:
        self.call("DELETE", COLLECTIONS["Pod"] + "?gracePeriodSeconds=0")

    def start_scheduler(self, configuration: Object, log_scores: bool = True) -> None:
        """Replaces the running scheduler, if any."""
        file = self._folder / "scheduler.json"
        connection = {"kubeconfig": str(self._folder / "kubeconfig")}
        file.write_text(
            json.dumps({**configuration, "leaderElection": {"leaderElect": False}, "clientConnection": connection})
        )
        verbose = ["--vmodule=schedule_one=10,eventhandlers=4"] * log_scores
        self.serve("kube-scheduler", "/readyz", f"--config={file}", *verbose)

    def start_controllers(self, controllers: str, *flags: str) -> None:
        """Replaces the running controller manager, if any. `controllers` has commas between their names."""
        self.serve(
            "kube-controller-manager",
            "/healthz",
            f"--kubeconfig={self._folder}/kubeconfig",
            f"--controllers={controllers}",
            "--leader-elect=false",
            "--kube-api-qps=500",
            "--kube-api-burst=500",
            *flags,
        )

    def serve(self, name: str, health: str, *flags: str) -> None:
        """Starts a component with a port of its own, and waits until its path `health` answers."""
        self.spawn(name, *self.port_flags(name, health), *flags)
        wait_for(lambda: self._is_ready(name, self._ports[name], health), name)

    def port_flags(self, name: str, *paths: str) -> list[str]:
        """They give a component a new port, at which anybody may read its metrics and these paths."""
        self._ports[name] = free_port()
        return [
            f"--secure-port={self._ports[name]}",
            f"--cert-dir={self._folder}/{name}-certs",
            "--bind-address=127.0.0.1",
            f"--authorization-always-allow-paths={','.join([*paths, '/metrics'])}",
        ]

    def metrics(self, name: str) -> str:
        """Those of a component that has a port, in Prometheus' text format."""
        status, reply = self._request(self._ports[name], "GET", "/metrics")
        if status != 200:
            raise RuntimeError(f"{name} gave no metrics: {reply.decode()}")
        return reply.decode()

    @contextlib.contextmanager
    def paused(self, name: str) -> Iterator[None]:
        self._children[name].send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._children[name].send_signal(signal.SIGCONT)

    def log(self, name: str) -> str:
        return (self._folder / f"{name}.log").read_text(errors="replace")

    def scheduler_log(self) -> Iterator[tuple[str, dict[str, str]]]:
        """The running scheduler's structured log so far: each message with its fields."""
        return filter(None, map(parse_log_line, self.log("kube-scheduler").split("\n")[:-1]))

    def write_kubeconfig(self, name: str, server: str) -> Path:
        kubeconfig = {
            "current-context": "only",
            "contexts": [{"name": "only", "context": {"cluster": "only", "user": "admin"}}],
            "clusters": [{"name": "only", "cluster": {"server": server, "insecure-skip-tls-verify": True}}],
            "users": [{"name": "admin", "user": {"token": self._token}}],
        }
        (self._folder / name).write_text(json.dumps(kubeconfig))
        return self._folder / name

    def spawn(self, name: str, *flags: str, piped: bool = False) -> IO[bytes] | None:
        """Starts a program in place of any of its name. Its log is NAME.log, or the pipe that this returns."""
        self.stop(name)
        # With one thread and fewer collections, these programs do the same work in half the processor time.
        environment = {"GOMAXPROCS": "1", "GOGC": "400", **os.environ}
        with open(self._folder / f"{name}.log", "wb") as log:
            self._children[name] = subprocess.Popen(
                [program(name), *flags], stdout=log, stderr=subprocess.PIPE if piped else log, env=environment
            )
        return self._children[name].stderr

    def stop(self, name: str) -> None:
        if child := self._children.pop(name, None):
            child.kill()
            child.wait()
            if child.stderr:
                child.stderr.close()

    def _start(self) -> None:
        folder = self._folder
        etcd, peer = f"http://127.0.0.1:{self._etcd_port}", f"http://127.0.0.1:{free_port()}"
        subprocess.run(["openssl", "genrsa", "-out", folder / "account.key", "2048"], check=True, capture_output=True)
        (folder / "tokens.csv").write_text(f"{self._token},admin,admin,system:masters\n")
        self.write_kubeconfig("kubeconfig", self.url)
        self.spawn(
            "etcd",
            f"--data-dir={folder}/etcd",
            f"--listen-client-urls={etcd}",
            f"--advertise-client-urls={etcd}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            "--unsafe-no-fsync",
        )
        self._start_api_server()

    def _start_api_server(self) -> None:
        folder = self._folder
        self.spawn(
            "kube-apiserver",
            f"--etcd-servers=http://127.0.0.1:{self._etcd_port}",
            f"--secure-port={self._port}",
            f"--cert-dir={folder}/certs",
            f"--token-auth-file={folder}/tokens.csv",
            f"--service-account-key-file={folder}/account.key",
            f"--service-account-signing-key-file={folder}/account.key",
            "--service-account-issuer=https://127.0.0.1",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--allow-privileged",
            "--enable-priority-and-fairness=false",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/16",
            *self._admission,
            *self._features,
        )
        wait_for(lambda: self._is_ready("kube-apiserver", self._port), "kube-apiserver")

    def _is_ready(self, name: str, port: int, health: str = "/readyz") -> bool:
        if self._children[name].poll() is not None:
            raise RuntimeError(f"{name} has ended: {self.log(name)[-2000:]}")
        try:
            return self._request(port, "GET", health)[0] == 200
        except OSError:
            return False

    def _request(self, port: int, method: str, path: str, body: Object | None = None) -> tuple[int, bytes]:
        headers = {"Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json"}
        if port == self._port:
            headers["Authorization"] = f"Bearer {self._token}"
        connection = self._connection(port)
        try:
            connection.request(method, path, None if body is None else json.dumps(body).encode(), headers)
            reply = connection.getresponse()
            return reply.status, reply.read()
        except BaseException:
            connection.close()
            raise

    def _connection(self, port: int) -> http.client.HTTPConnection:
        key = (threading.get_ident(), port)
        if key not in self._connections:
            # The servers are our own, and signed their certificates themselves.
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            self._connections[key] = (
                http.client.HTTPConnection("127.0.0.1", port)
                if port == self._etcd_port
                else http.client.HTTPSConnection("127.0.0.1", port, context=context)
            )
        connection = self._connections[key]
        # Between requests, it is readable only if the server has closed it.
        if connection.sock and select.select([connection.sock], [], [], 0)[0]:
            connection.close()
        return connection
