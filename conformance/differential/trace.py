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


@dataclass
class Trace:
    release: str
    configuration: Object
    documents: list[Object]
    errors: list[str]  # About objects that schedlab refused, and so left out.
    events: list[tuple[str, Object]]


Tracer = Callable[[list[Object]], Trace]


def trace_files(paths: Sequence[str], options: Options, text: str | None = None) -> Trace:
    settings = ["" if value is None else str(value) for value in (options.kubernetes, options.namespace, options.seed)]
    command = [os.environ["SCHEDLAB_TRACE"], *settings, *paths]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode == 2:
        raise NotComparable(done.stderr.strip())
    if done.returncode != 0:
        raise RuntimeError(f"schedlab_trace ended with status {done.returncode}: {done.stderr}")
    (_, begin), *events = (json.loads(line).popitem() for line in done.stdout.split("\n")[:-1])
    if begin["obstacle"]:
        raise NotComparable("\n".join([f"the scenario cannot be compared: {begin['obstacle']}", *begin["errors"]]))
    return Trace(begin["release"], begin["configuration"] or {}, begin["documents"], begin["errors"], events)


def tracer(options: Options) -> Tracer:
    return lambda documents: trace_files(["-"], options, "\n".join(map(json.dumps, documents)))
