"""Writes the table of docs/plugins.md from the command's default profiles, and the comment on each plugin's class.

SCHEDLAB=build/bin/schedlab python3 docs/plugins_page.py
"""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/plugins.md"
TABLE = re.compile(r"(?<=plugins_page\.py -->\n\n)(\|.*\n)*")
CLASS = re.compile(r"^((?://.*\n)+)class (\w+)\b[^;{]*\bPlugin\b", re.MULTILINE)


def default_plugins() -> dict[str, list[str]]:
    """Each plugin's extension points, with its weight at Score."""
    text = subprocess.check_output([os.environ["SCHEDLAB"], "config", "-o", "json"])
    plugins: dict[str, list[str]] = {}
    for point, lists in json.loads(text)["profiles"][0]["plugins"].items():
        for plugin in lists.get("enabled", []):
            weight = f" ×{plugin['weight']}" if point == "score" else ""
            plugins.setdefault(plugin["name"], []).append(point + weight)
    return plugins


def rows() -> Iterator[str]:
    comments = {
        name: (path.relative_to(ROOT), " ".join(comment.replace("//", "").split()))
        for path in sorted((ROOT / "core/plugins").rglob("*.*"))
        if not path.name.endswith("_test.cc")
        for comment, name in CLASS.findall(path.read_text())
    }
    yield "| Plugin | Extension points, and weight | What it does |\n| --- | --- | --- |\n"
    for name, points in sorted(default_plugins().items()):
        if name not in comments:
            raise SystemExit(f"core/plugins/ has no class {name} with a comment above it")
        path, comment = comments[name]
        yield f"| [{name}](../{path}) | {', '.join(points)} | {comment} |\n"


def current_page() -> str:
    page, count = TABLE.subn(lambda _: "".join(rows()), PAGE.read_text(encoding="utf-8"))
    if count != 1:
        raise SystemExit(f"{PAGE} has lost the comment that marks its table")
    return page


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
