"""Checks that includes run one way: no file includes a header from a folder that comes after its own."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
# These stand on all of core/, and not on one another.
FRONTS = ("cli", "wasm", "conformance", "examples")
# The tools in conformance/ read files as the command does, and a fuzzer asks what the page does. The command runs
# fixtures, and wasm/command/ gives it its system. Each pair is a path and what it may include.
ALLOWED = (
    ("conformance", "cli"),
    ("conformance", "wasm"),
    ("cli/fixtures_command.cc", "conformance"),
    ("wasm/command", "cli"),
)


def read_order(root: Path) -> list[str]:
    layers = re.search(r"set\(layers ([^)]+)\)", (root / "core/CMakeLists.txt").read_text())
    assert layers, "core/CMakeLists.txt lists no layers"
    return [*layers[1].split(), "testing"]


def layer_of(path: PurePosixPath) -> str:
    """core/api/pod.h is in `api`, core/schedlab.h in `schedlab`, and cli/main.cc in `cli`."""
    return PurePosixPath(path.parts[1]).stem if path.parts[0] == "core" else path.parts[0]


def is_for_tests(path: PurePosixPath) -> bool:
    return path.name.endswith(("_test.cc", "testing.h", "test_support.h")) or "testing" in path.parts


def resolve(root: Path, file: PurePosixPath, name: str) -> PurePosixPath | None:
    for folder in (file.parent, "core", ".", "conformance"):
        if (found := root / folder / name).is_file():
            return PurePosixPath(found.resolve().relative_to(root))
    return None


def objection(order: list[str], file: PurePosixPath, header: PurePosixPath) -> str | None:
    own, other = layer_of(file), layer_of(header)
    if is_for_tests(header) and not is_for_tests(file) and own != "conformance":
        return f"{header} is for tests"
    if own == other or any(file.is_relative_to(path) and other == layer for path, layer in ALLOWED):
        return None
    # A test may run a scenario through the whole library.
    if other in order and (own in FRONTS or is_for_tests(file) or order.index(other) < order.index(own)):
        return None
    return f"{own} may not depend on {other}, so not on {header}"


def check(root: Path) -> Iterator[str]:
    order = read_order(root)
    for path in sorted(path for top in ("core", *FRONTS) for path in (root / top).rglob("*")):
        file = PurePosixPath(path.relative_to(root))
        if file.suffix not in (".h", ".cc") or {"node_modules", "build"} & set(file.parts):
            continue
        if layer_of(file) not in (*order, *FRONTS):
            yield f"{file}: its folder is not among the layers of core/CMakeLists.txt"
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            include = INCLUDE.match(line)
            header = resolve(root, file, include[1]) if include else None
            if header and (why := objection(order, file, header)):
                yield f"{file}:{number}: {why}"


if __name__ == "__main__":
    sys.exit("\n".join(check(Path(__file__).resolve().parent.parent)) or 0)
