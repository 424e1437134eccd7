"""Runs clang-tidy on each unit of a compilation database that holds one of the given files.

A unit is a folder's files as one. Some checks look only at the main file, so the files are joined, not included. A pass
is remembered under a hash of all that could change it: the tools, the configuration, the flags, and the text of every
file of ours that the unit reads.
"""

import argparse
import bisect
import hashlib
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Unit:
    directory: Path
    command: list[str]  # Without the source and the output.
    files: list[Path]


def read_unit(entry: dict[str, str]) -> Unit:
    source, command = Path(entry["file"]), shlex.split(entry["command"])
    del command[command.index("-o") : command.index("-c") + 2]
    files = [source]
    if source.parent.name == "schedlab-units":
        files = [ROOT / name for name in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE)]
    return Unit(Path(entry["directory"]), command, files)


def join(files: list[Path]) -> tuple[str, list[int]]:
    """The text, and the number of lines before each file. What an earlier file has included becomes a blank line."""
    lines: list[str] = []
    starts = []
    included: set[str] = set()
    for file in files:
        starts.append(len(lines))
        own = file.read_text().splitlines()
        lines += ["" if line in included else line for line in own]
        included.update(line for line in own if line.startswith("#include"))
    return "\n".join(lines) + "\n", starts


def in_own_files(output: str, joined: Path, files: list[Path], starts: list[int]) -> str:
    def place(found: re.Match[str]) -> str:
        index = bisect.bisect_left(starts, int(found[1])) - 1
        return f"{files[index]}:{int(found[1]) - starts[index]}"

    return re.sub(re.escape(str(joined)) + r":(\d+)", place, output)


def key_of(unit: Unit, joined: Path, setup: str) -> str:
    listed = subprocess.run(
        [*unit.command, "-w", "-MM", joined], cwd=unit.directory, check=True, stdout=subprocess.PIPE, text=True
    )
    # Paths are relative, so that a pass in one clone counts in another.
    digest = hashlib.sha256((setup + shlex.join(unit.command)).replace(str(ROOT), "").encode())
    for name in listed.stdout.replace("\\\n", " ").split()[1:]:
        digest.update((unit.directory / name).read_bytes())
    return digest.hexdigest()[:16]


def check(unit: Unit, options: argparse.Namespace) -> bool:
    text, starts = join(unit.files)
    joined = options.database.parent.resolve() / unit.files[0].relative_to(ROOT).with_suffix("") / "unit.cc"
    joined.parent.mkdir(parents=True, exist_ok=True)
    joined.write_text(text)
    passed = options.passes / key_of(unit, joined, options.setup)
    if passed.exists():
        return True
    arguments = [*unit.command, f"-resource-dir={options.resource_dir}", str(joined)]
    entry = {"directory": str(unit.directory), "file": str(joined), "arguments": arguments}
    (joined.parent / "compile_commands.json").write_text(json.dumps([entry]))
    run = subprocess.run([options.clang_tidy, "--quiet", joined], check=False, capture_output=True, text=True)
    if run.returncode == 0:
        passed.touch()
    else:
        print(in_own_files(run.stdout or run.stderr, joined, unit.files, starts), flush=True)
    return run.returncode == 0


def main() -> str | int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--database", "--passes", "--clang-tidy", "--resource-dir"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--setup", required=True, help="stands for the tools and their configuration")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    wanted = {file.resolve() for file in options.files if file.suffix == ".cc"}
    units = [unit for unit in map(read_unit, json.loads(options.database.read_text())) if wanted & set(unit.files)]
    if unknown := wanted.difference(*(unit.files for unit in units)):
        return f"error: no CMake target compiles {min(unknown)}, so clang-tidy cannot check it."
    options.passes.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        return list(pool.map(lambda unit: check(unit, options), units)).count(False)


if __name__ == "__main__":
    sys.exit(main())
