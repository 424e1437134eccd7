#!/usr/bin/env python3
"""Breaks rules of the plugins one by one, in a scratch copy of the repository, and checks that a fixture fails."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
BUILD = (
    "{ test -d build || cmake -B build -DCMAKE_CXX_FLAGS_RELEASE=-O0; } && "
    'cmake --build build -j "$(nproc)" --target schedlab_conformance'
)


class TrialError(Exception):
    """The trial says nothing about the fixtures."""


@dataclass
class Mutation:
    name: str
    rule: str
    file: str
    old: str
    new: str

    @property
    def plugin(self) -> str:
        return self.name.partition("/")[0]

    @contextmanager
    def applied(self, root: Path) -> Iterator[None]:
        path = root / "core" / self.file
        text = path.read_text()
        if text.count(self.old) != 1:
            raise TrialError(f"{self.name}: {self.old!r} occurs {text.count(self.old)} times in {self.file}")
        path.write_text(text.replace(self.old, self.new))
        try:
            yield
        finally:
            path.write_text(text)


def read_mutations() -> dict[str, Mutation]:
    table = tomllib.loads((ROOT / "conformance/mutations.toml").read_text())
    return {name: Mutation(name, **entry) for name, entry in table.items()}


def failing_cases(copy: Path, build: str, runner: Path) -> list[str]:
    report = copy / "junit.xml"
    for stale in (runner, report):
        stale.unlink(missing_ok=True)
    built = subprocess.run(build, shell=True, cwd=copy, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if built.returncode != 0 or not runner.exists():
        raise TrialError(f"the build failed:\n{built.stdout}")
    ran = subprocess.run([runner, f"--gtest_output=xml:{report}"], stdout=subprocess.DEVNULL)
    if ran.returncode not in (0, 1):
        raise TrialError(f"the runner ended with status {ran.returncode}")
    cases = ElementTree.parse(report).iter("testcase")
    return [f"{case.get('classname')}.{case.get('name')}" for case in cases if case.find("failure") is not None]


def count_survivors(mutations: list[Mutation], copy: Path, build: str, runner: Path) -> int:
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    if failed := failing_cases(copy, build, runner):
        raise TrialError(f"{len(failed)} cases fail with no rule broken, such as {failed[0]}")
    survivors = 0
    for mutation in mutations:
        with mutation.applied(copy):
            failed = failing_cases(copy, build, runner)
        survivors += not failed
        verdict = f"caught by {len(failed)}, such as {failed[0]}" if failed else "NOT CAUGHT"
        print(f"{mutation.name} ({mutation.rule}): {verdict}", flush=True)
    return survivors


def main() -> int:
    table = read_mutations()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugins", nargs="*", metavar="PLUGIN", help="default: all")
    parser.add_argument("--build", default=BUILD, help="a shell command that builds the runner, run in the copy")
    parser.add_argument("--runner", default="build/bin/schedlab_conformance", help="where in the copy it leaves it")
    args = parser.parse_args()
    if unknown := [plugin for plugin in args.plugins if plugin not in table]:
        parser.error(f"mutations.toml has no {', '.join(unknown)}")
    mutations = [one for one in table.values() if not args.plugins or {one.name, one.plugin} & set(args.plugins)]
    with tempfile.TemporaryDirectory(prefix="schedlab-mutate-") as folder:
        copy = Path(folder).resolve()
        runner = (copy / args.runner).resolve()
        if not runner.is_relative_to(copy):
            parser.error("--runner must be a path inside the copy, since it is deleted before each build")
        try:
            survivors = count_survivors(mutations, copy, args.build, runner)
        except TrialError as error:
            print(f"error: {error}", file=sys.stderr)
            return 2
    print(f"{len(mutations) - survivors} of {len(mutations)} caught")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
