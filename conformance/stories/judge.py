"""Holds the command to a story that has been played. It needs no cluster."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from control_plane import Object

VERDICTS = {0: "passes", 1: "fails", 2: "refused", 3: "unknown"}


@dataclass(frozen=True)
class Difference:
    subject: str  # "the verdict", or a count of a workload
    ours: object
    real: object

    def __str__(self) -> str:
        return f"{self.subject}: schedlab {self.ours}, Kubernetes {self.real}"


def inputs(story: Object) -> dict[str, str]:
    """The files that the command is given, in order. Nothing else of the story reaches it."""
    files = {"dump.json": json.dumps(story["dump"], indent=4), "change.yaml": story["change"]}
    return files | ({"scenario.yaml": story["scenario"]} if "scenario" in story else {})


def differences(story: Object) -> list[Difference]:
    """Where the command that SCHEDLAB names departs from the cluster."""
    files = inputs(story)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)

        def schedlab(*arguments: str) -> subprocess.CompletedProcess[bytes]:
            command = [os.environ["SCHEDLAB"], *arguments, *(f"{folder}/{name}" for name in files)]
            return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=300)

        status = schedlab("check", "--baseline").returncode
        result = schedlab("run", "-o", "json").stdout if story["workloads"] else b""
    found = [Difference("the verdict", VERDICTS.get(status, f"exit status {status}"), story["verdict"])]
    reported = {name_of(one): one for one in workloads_in(result)}
    for real in story["workloads"]:
        ours = reported.get(name_of(real), {})
        counts = [count for count in ("ready", "updated") if real[count] is not None]
        found += [Difference(f"{count} of {name_of(real)}", ours.get(count), real[count]) for count in counts]
    return [one for one in found if one.ours != one.real]


def workloads_in(result: bytes) -> list[Object]:
    """None, if the command has printed no result."""
    try:
        return list(json.loads(result).get("workloads", []))
    except ValueError:
        return []


def name_of(workload: Object) -> str:
    return f"{workload['kind'].lower()}/{workload['name']} in {workload['namespace']}"
