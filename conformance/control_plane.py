"""A real etcd, kube-apiserver and kube-scheduler on loopback, to hold schedlab against.

The programs come from the folder that KUBE_BIN names.
"""

from __future__ import annotations

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

Object = dict[str, Any]
T = TypeVar("T")

COLLECTIONS = {
    "Node": "/api/v1/nodes",
    "Pod": "/api/v1/namespaces/default/pods",
    "PriorityClass": "/apis/scheduling.k8s.io/v1/priorityclasses",
}
LOG_LINE = re.compile(r'^[^\]]*\] "([^"]*)"(.*)$')
LOG_FIELD = re.compile(r' (\w+)=("(?:[^"\\]|\\.)*"|\S+)')


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(check: Callable[[], T | None], what: str, seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if value := check():
            return value
        time.sleep(0.02)
    raise TimeoutError(f"no sign of {what} after {seconds} s")


class ControlPlane:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="control-plane-"))
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._token = os.urandom(16).hex()
        self._port = free_port()
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        for name in reversed(list(self._children)):
            self._stop(name)
        shutil.rmtree(self._folder, ignore_errors=True)

    def call(self, method: str, path: str, body: Object | None = None) -> Object:
        status, reply = self._request(self._port, method, path, body)
        if status >= 300:
            raise RuntimeError(f"{method} {path}: {reply.decode()}")
        parsed: Object = json.loads(reply)
        return parsed

    def create(self, item: Object) -> Object:
        """Stores the object with its status, and returns it as stored."""
        collection = COLLECTIONS[item["kind"]]
        stored = self.call("POST", collection + "?fieldValidation=Strict", item)
        if item["kind"] == "Pod" and "status" in item:
            stored = self.call("PATCH", f"{collection}/{item['metadata']['name']}/status", {"status": item["status"]})
        return stored

    def pods(self) -> list[Object]:
        return [{"apiVersion": "v1", "kind": "Pod", **pod} for pod in self.call("GET", COLLECTIONS["Pod"])["items"]]

    def delete_pods(self) -> None:
        self.call("DELETE", COLLECTIONS["Pod"] + "?gracePeriodSeconds=0")

    def start_scheduler(self, configuration: Object) -> None:
        """Replaces the running scheduler, if any, by one that logs every score."""
        self._stop("kube-scheduler")
        port, file = free_port(), self._folder / "scheduler.json"
        connection = {"kubeconfig": str(self._folder / "kubeconfig")}
        file.write_text(
            json.dumps({**configuration, "leaderElection": {"leaderElect": False}, "clientConnection": connection})
        )
        self._spawn(
            "kube-scheduler",
            f"--config={file}",
            f"--secure-port={port}",
            f"--cert-dir={self._folder}/scheduler-certs",
            "--bind-address=127.0.0.1",
            "--authorization-always-allow-paths=/readyz",
            "--vmodule=schedule_one=10",
        )
        wait_for(lambda: self._is_ready("kube-scheduler", port), "kube-scheduler")

    def scheduler_log(self) -> Iterator[tuple[str, dict[str, str]]]:
        """The running scheduler's structured log so far: each message with its fields."""
        for line in self._log("kube-scheduler").split("\n")[:-1]:
            if match := LOG_LINE.match(line):
                fields = LOG_FIELD.findall(match[2])
                yield match[1], {key: json.loads(value) if value[0] == '"' else value for key, value in fields}

    def _start(self) -> None:
        folder = self._folder
        etcd, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        subprocess.run(["openssl", "genrsa", "-out", folder / "account.key", "2048"], check=True, capture_output=True)
        (folder / "tokens.csv").write_text(f"{self._token},admin,admin,system:masters\n")
        cluster = {"server": f"https://127.0.0.1:{self._port}", "insecure-skip-tls-verify": True}
        kubeconfig = {
            "current-context": "only",
            "contexts": [{"name": "only", "context": {"cluster": "only", "user": "admin"}}],
            "clusters": [{"name": "only", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": self._token}}],
        }
        (folder / "kubeconfig").write_text(json.dumps(kubeconfig))
        self._spawn(
            "etcd",
            f"--data-dir={folder}/etcd",
            f"--listen-client-urls={etcd}",
            f"--advertise-client-urls={etcd}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            "--unsafe-no-fsync",
        )
        self._spawn(
            "kube-apiserver",
            f"--etcd-servers={etcd}",
            f"--secure-port={self._port}",
            f"--cert-dir={folder}/certs",
            f"--token-auth-file={folder}/tokens.csv",
            f"--service-account-key-file={folder}/account.key",
            f"--service-account-signing-key-file={folder}/account.key",
            "--service-account-issuer=https://127.0.0.1",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/16",
            # These wait for a kubelet and for controllers, and none runs.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
        )
        wait_for(lambda: self._is_ready("kube-apiserver", self._port), "kube-apiserver")

    def _spawn(self, name: str, *flags: str) -> None:
        program = shutil.which(name, path=os.environ["KUBE_BIN"])
        if not program:
            raise RuntimeError(f"{name} was not found: run ci/test, or set KUBE_BIN to the folder that has it")
        with open(self._folder / f"{name}.log", "wb") as log:
            self._children[name] = subprocess.Popen([program, *flags], stdout=log, stderr=log)

    def _stop(self, name: str) -> None:
        if child := self._children.pop(name, None):
            child.kill()
            child.wait()

    def _log(self, name: str) -> str:
        return (self._folder / f"{name}.log").read_text(errors="replace")

    def _is_ready(self, name: str, port: int) -> bool:
        if self._children[name].poll() is not None:
            raise RuntimeError(f"{name} has ended: {self._log(name)[-2000:]}")
        try:
            return self._request(port, "GET", "/readyz")[0] == 200
        except OSError:
            return False

    def _request(self, port: int, method: str, path: str, body: Object | None = None) -> tuple[int, bytes]:
        # The servers are our own, and signed their certificates themselves.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        connection = http.client.HTTPSConnection("127.0.0.1", port, context=context)
        headers = {"Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json"}
        if port == self._port:
            headers["Authorization"] = f"Bearer {self._token}"
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            reply = connection.getresponse()
            return reply.status, reply.read()
        finally:
            connection.close()
