#!/usr/bin/env python3
"""Prints core/config/gates.inc: every feature gate, with its state in each release.

    conformance/gates.py 1.31=kubernetes-1.31 ... 1.36=kubernetes-1.36

Each folder is that release's source.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

# The gates of all components share one table in the API server and the scheduler.
PACKAGES = (
    "pkg/features",
    "staging/src/k8s.io/apiextensions-apiserver/pkg/features",
    "staging/src/k8s.io/apiserver/pkg/features",
    "staging/src/k8s.io/client-go/features",
    "staging/src/k8s.io/component-base/logs/api/v1",
    "staging/src/k8s.io/component-base/metrics/features",
    "staging/src/k8s.io/controller-manager/pkg/features",
)
FILES = ("kube_features.go", "versioned_kube_features.go", "known_features.go")

# What the notes of 1.37 say. A gate that they do not name is taken to be as in 1.36, and none to be newly locked.
FROM_NOTES = {
    "DRADeviceTaints": "G",
    "DRAExtendedResource": "G",
    "GangScheduling": "-",
    "GenericWorkload": "b",
    "NodeDeclaredFeatures": "G",
    "SchedulerQueueingHints": "-",
    "SidecarContainers": "-",
    "StorageCapacityScoring": "B",
    "VolumeLimitScaling": "B",
    "WorkloadAwarePreemption": "-",
}

HEAD = """\
// Written by conformance/gates.py. Each line has a gate, a letter for each release from the oldest on, and the
// gates that it depends on, each with the first release that checks this.
//
// The letters: a alpha, b beta, g GA, d deprecated, as a capital if the gate is on by default; L locked on,
// l locked off; - if the release lacks the gate."""


def letter_of(spec: str) -> str:
    stage = re.findall(r"PreRelease: (?:featuregate\.)?(\w)", spec)[0]
    is_on = "Default: true" in spec.replace("LockToDefault", "")
    if "LockToDefault: true" not in spec:
        return str(stage if is_on else stage.lower())
    return "L" if is_on else "l"


def read(root: Path, minor: int) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The letter of each gate, and the gates that each depends on."""
    paths = [root / package / name for package in PACKAGES for name in FILES]
    text = re.sub(r"//.*", "", "".join(path.read_text() for path in paths if path.exists()))
    constants = dict(re.findall(r'(\w+)\s+(?:(?:featuregate\.)?Feature\s*)?=\s*"(\w+)"', text))

    def name_of(constant: str) -> str:
        bare = constant.rsplit(".", maxsplit=1)[-1]
        return str(constants.get(bare, bare))

    needs = {}
    for table in re.findall(r"GateDependencies = map.*?\n}\n", text, re.DOTALL):
        for gate, listed in re.findall(r"([\w.]+):\s*\{([^}]*)\}", table):
            needs[name_of(gate)] = [name_of(one) for one in re.findall(r"[\w.]+(?![\w.(])", listed)]
    letters = {}
    for gate, specs in re.findall(r"([\w.]+):\s*\{((?:\s*\{Version.*\},?)+\s*|Default:[^}]*)\}", text):
        for spec in filter(str.strip, specs.splitlines()):
            since = re.search(r'\{Version: version.MustParse\("1\.(\d+)', spec)
            if since is None or int(since[1]) <= minor:
                letters[name_of(gate)] = letter_of(spec)
    return letters, needs


def main() -> None:
    columns = []
    needs: dict[str, dict[str, str]] = {}
    for argument in sys.argv[1:]:
        release, root = argument.split("=", 1)
        letters, needed = read(Path(root), int(release.split(".")[1]))
        columns.append(letters)
        for gate, others in needed.items():
            for other in others:
                if letters[other] != "L":  # Or else it cannot be off.
                    needs.setdefault(gate, {}).setdefault(other, release)
    columns.append(columns[-1] | FROM_NOTES)
    print(HEAD + '\nR"(')
    for gate in sorted({gate for column in columns for gate in column}):
        states = "".join(column.get(gate, "-") for column in columns)
        print(gate, states, *(f"{other}@{since}" for other, since in needs.get(gate, {}).items()))
    print(')"')


if __name__ == "__main__":
    main()
