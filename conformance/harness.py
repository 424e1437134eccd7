"""What the extender tests share: a mock extender on loopback, and a way to run the command."""

from __future__ import annotations

import json
import os
import ssl
import subprocess
import threading
from collections.abc import Callable
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from control_plane import Object

CONFIGURATION = {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}


@dataclass
class Call:
    path: str
    content_type: str
    body: Object


class MockExtender(ThreadingHTTPServer):
    """Records each call. `answer` gives the reply: an HTTP status, raw bytes, or a value to send as JSON."""

    def __init__(self, answer: Callable[[Call], Any], tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer = answer
        self.calls: list[Call] = []
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: MockExtender

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, self.headers["Content-Type"], body)
        self.server.calls.append(call)
        reply = self.server.answer(call)
        payload = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        try:
            self.send_response(reply if isinstance(reply, int) else 200)
            self.send_header("Content-Length", str(len(payload)))
            self.end_headers()
            self.wfile.write(payload)
        except OSError:
            pass  # The caller's time ran out.

    def log_message(self, format: str, *args: Any) -> None:
        pass


def node(name: str, cpu: int) -> Object:
    room = {"cpu": cpu, "memory": "16Gi", "pods": 110}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name}, "annotations": {"rack": "r1"}},
        "status": {"capacity": room, "images": [{"names": ["app:1"], "sizeBytes": 900_000_000}] if cpu > 4 else []},
    }


def pod(name: str, limits: Object, **spec: Any) -> Object:
    """It has limits only, so its requests come from defaulting."""
    container = {"name": "app", "image": "app:1", "resources": {"limits": limits}}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "labels": {"app": "web"}, "annotations": {"owner": "shop"}},
        "spec": {"containers": [container], "terminationGracePeriodSeconds": 0, **spec},
    }


def run_schedlab(items: list[Object], *flags: str) -> Object:
    """The explained result of the command that SCHEDLAB names."""
    command = [os.environ["SCHEDLAB"], "run", "-", "-o", "json", "--explain", *flags]
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": items})
    result: Object = json.loads(
        subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout
    )
    return result
