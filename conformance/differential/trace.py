"""schedlab's side: a run as the program schedlab_trace prints it."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from control_plane import Object


class NotComparable(Exception):
    """The scenario cannot be put before kube-scheduler. The text says why."""


@dataclass(frozen=True)
class Options:
    """As for `schedlab run`. Each is None for the scenario's own, or the default."""

    kubernetes: str | None = None
    namespace: str | None = None
    seed: int | None = None


DEVICE_KINDS = ("DeviceClass", "ResourceSlice", "DeviceTaintRule", "ResourceClaimTemplate", "ResourceClaim")


@dataclass(frozen=True)
class Setup:
    """What the real programs must be started with."""

    configuration: Object
    gates: dict[str, bool]
    has_devices: bool

    @property
    def versions(self) -> list[str]:
        """Those that the API server serves only if it is told to."""
        return [f"resource.k8s.io/{one}" for one in ("v1alpha3", "v1beta1", "v1beta2") if self.has_devices]


@dataclass
class Trace:
    release: str
    configuration: Object
    documents: list[Object]
    errors: list[str]  # About objects that schedlab refused, and so left out.
    events: list[tuple[str, Object]]

    def given_uids(self) -> set[str]:
        items = (item for one in self.documents for item in one.get("items") or [one])
        return {uid for item in items if (uid := (item.get("metadata") or {}).get("uid"))}

    def setup(self) -> Setup:
        scenario = next((one for one in self.documents if one.get("kind") == "Scenario"), {})
        has_devices = self.release >= "1.34" and any(event.get("kind") in DEVICE_KINDS for _, event in self.events)
        return Setup(self.configuration, scenario.get("featureGates") or {}, has_devices)


Tracer = Callable[[list[Object]], Trace]


def trace_files(paths: Sequence[str], options: Options, subject: str = "attempts", text: str | None = None) -> Trace:
    """`subject` is "attempts" or "claims"."""
    settings = ["" if value is None else str(value) for value in (options.kubernetes, options.namespace, options.seed)]
    command = [os.environ["SCHEDLAB_TRACE"], subject, *settings, *paths]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode == 2:
        raise NotComparable(done.stderr.strip())
    if done.returncode != 0:
        raise RuntimeError(f"schedlab_trace ended with status {done.returncode}: {done.stderr}")
    (_, begin), *events = (json.loads(line).popitem() for line in done.stdout.split("\n")[:-1])
    if begin["obstacle"]:
        raise NotComparable("\n".join([f"the scenario cannot be compared: {begin['obstacle']}", *begin["errors"]]))
    return Trace(begin["release"], begin["configuration"] or {}, begin["documents"], begin["errors"], events)


def tracer(options: Options, subject: str = "attempts") -> Tracer:
    return lambda documents: trace_files(["-"], options, subject, "\n".join(map(json.dumps, documents)))
