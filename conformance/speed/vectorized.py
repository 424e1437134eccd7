"""Asks the compiler which loops it has vectorised in the functions that are marked SCHEDLAB_VECTORIZED."""

import json
import re
import shlex
import subprocess
from pathlib import Path

# From the mark to the brace that ends the function, which clang-format puts first on its line.
MARKED = re.compile(r"^SCHEDLAB_VECTORIZED\b[^(]*?(\w+)\(.*?^}", re.MULTILINE | re.DOTALL)


def folder_of(source: Path) -> str:
    """Of core/, whose files are compiled as one unit."""
    return next(folder.name for folder in source.resolve().parents if folder.parent.name == "core")


def vectorized_lines(source: Path, build: Path) -> set[int]:
    """Compiles the file as the build does, and returns the lines on which a vectorised loop starts."""
    entries = json.loads((build / "compile_commands.json").read_text())
    entry = next(entry for entry in entries if Path(entry["file"]).stem == "schedlab_" + folder_of(source))
    command = shlex.split(entry["command"])
    command[command.index("-c") + 1] = str(source.resolve())
    command[command.index("-o") + 1] = str(build.resolve() / "vectorized.o")
    # With link-time optimisation, loops would be vectorised only by the linker.
    command += ["-Rpass=loop-vectorize", "-fno-lto"]
    compiler = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
    if compiler.returncode != 0:
        raise SystemExit(f"error: {source} did not compile:\n{compiler.stderr}")
    remark = rf"/{re.escape(source.name)}:(\d+):\d+: remark: vectorized loop"
    return set(map(int, re.findall(remark, compiler.stderr)))


def vectorized_loops(sources: Path, build: Path) -> dict[str, int]:
    """How many each marked function has."""
    loops = {}
    for source in sorted(sources.rglob("*.cc")):
        text = source.read_text()
        functions = list(MARKED.finditer(text))
        lines = vectorized_lines(source, build) if functions else set()
        for function in functions:
            first, last = (text.count("\n", 0, offset) + 1 for offset in function.span())
            loops[f"{function[1]} ({source.name}:{first})"] = sum(first <= line <= last for line in lines)
    return loops
