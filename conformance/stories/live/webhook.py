"""A mutating webhook on loopback that adds one container to pods, and perhaps tolerations."""

from __future__ import annotations

import base64
import json
import ssl
import subprocess
from pathlib import Path

from control_plane import Object
from harness import Call, MockExtender


class Webhook:
    def __init__(self, folder: Path) -> None:
        key, self._certificate = folder / "webhook.key", folder / "webhook.crt"
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=webhook".split()
        request += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", str(key), "-out", str(self._certificate)]
        subprocess.run(request, check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._certificate, key)
        self._sidecar: Object = {}
        self._server = MockExtender(self._review, context)

    def close(self) -> None:
        self._server.close()

    def configure(self, sidecar: Object) -> Object:
        """Takes a plan's `sidecar`, and returns the object that makes the API server call."""
        self._sidecar = sidecar
        self._server.calls.clear()
        authority = base64.b64encode(self._certificate.read_bytes()).decode()
        webhook = {
            "name": "proxy.mesh.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "timeoutSeconds": 30,
            "clientConfig": {"url": f"{self._server.url}/inject", "caBundle": authority},
            "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]}],
            **sidecar["selectors"],
        }
        kind = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "MutatingWebhookConfiguration"}
        return {**kind, "metadata": {"name": "mesh"}, "webhooks": [webhook]}

    def _review(self, call: Call) -> Object:
        request, sidecar = call.body["request"], self._sidecar
        added = {sidecar["field"]: [sidecar["container"]], "tolerations": sidecar.get("tolerations", [])}
        lists = {field: request["object"]["spec"].get(field, []) + items for field, items in added.items()}
        patch = json.dumps([{"op": "add", "path": f"/spec/{field}", "value": items} for field, items in lists.items()])
        response = {"allowed": True, "patchType": "JSONPatch", "patch": base64.b64encode(patch.encode()).decode()}
        kind = {key: call.body[key] for key in ("apiVersion", "kind")}
        return {**kind, "response": {"uid": request["uid"], **response}}
