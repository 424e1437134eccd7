"""Stories on disk: whole in gzipped JSON Lines, and as fixtures in JSON that can be read."""

from __future__ import annotations

import gzip
import json
from pathlib import Path

from control_plane import Object

WHOLE, FIXTURE = ".jsonl.gz", ".json"
APPLIED = {"kubectl", "kubectl-client-side-apply", "helm"}


def save(story: Object, path: Path) -> None:
    """A reader never finds half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_suffix(".part")
    part.write_bytes(gzip.compress(json.dumps(story).encode() + b"\n"))
    part.rename(path)


def load(path: Path) -> list[Object]:
    """The stories of a file, or of a folder's files."""
    if path.is_dir():
        files = sorted(file for file in path.iterdir() if file.name.endswith((WHOLE, FIXTURE)))
        stories = [story for file in files for story in load(file)]
    else:
        try:
            texts = gzip.decompress(path.read_bytes()).splitlines() if path.suffix == ".gz" else [path.read_bytes()]
            stories = list(map(json.loads, texts))
        except (ValueError, EOFError, gzip.BadGzipFile) as error:
            raise RuntimeError(f"{path} cannot be read as stories: {error}") from error
    needed = {"name", "families", "variant", "verdict", "workloads", "change", "dump"}
    if not stories or not all(isinstance(story, dict) and needed <= story.keys() for story in stories):
        raise RuntimeError(f"{path} holds no stories")
    return stories


def trimmed(story: Object) -> Object:
    """Without the system's own objects, and the managedFields of what nobody has applied."""
    items = []
    for item in story["dump"]["items"]:
        metadata: Object = dict(item["metadata"])
        if not any(one["manager"] in APPLIED for one in metadata.get("managedFields", [])):
            metadata.pop("managedFields", None)
        is_system = str(metadata.get("namespace", metadata["name"])).startswith(("kube-", "system-"))
        if not is_system or metadata["name"] == "kube-system":  # That shows that the dump lists every namespace.
            items.append(item | {"metadata": metadata})
    return story | {"dump": story["dump"] | {"items": items}}


def fixture_text(story: Object) -> str:
    """Each object is on a line of its own."""

    def text(value: object, indent: str, depth: int) -> str:
        inner = indent + "  "
        if isinstance(value, dict) and value and depth:
            members = [f"{inner}{json.dumps(key)}: {text(one, inner, depth - 1)}" for key, one in value.items()]
            return "{\n" + ",\n".join(members) + f"\n{indent}}}"
        if isinstance(value, list) and any(isinstance(one, dict) for one in value):
            return "[\n" + ",\n".join(inner + text(one, inner, 0) for one in value) + f"\n{indent}]"
        return json.dumps(value, separators=(",", ":"))

    return text(story, "", 2) + "\n"
