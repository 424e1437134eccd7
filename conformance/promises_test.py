"""What earlier releases wrote or read must still open, and give the result that it gave.

No input in fixtures/promises/ may be edited, renamed or removed: people hold links and files like these, and their
scripts read these fields. When a test here fails, mend the code. Only a result that was wrong is corrected, with its
checksum, and CHANGELOG.md then says so.

To promise more, such as a new field of Result or a new step, put a new link, shared file or scenario into that
folder, and run this. It stores the result and the checksums of what is new, and touches nothing else:

    SCHEDLAB=build/bin/schedlab python3 conformance/promises_test.py --add
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fixtures/promises"
SUMS = CORPUS / "SHA256SUMS"
INPUTS = sorted(path for path in CORPUS.iterdir() if path.is_file() and path != SUMS)

# schedlab's own sentences may be reworded. Kubernetes' may not.
OWN_WORDS = {"diagnostics.message", "events.message", "steps.description", "steps.message", "workloads.message"}
OWN_WORDS |= {"pods.nodes.reasons.detail"}
KUBERNETES_SPEAKS = {"Unschedulable", "Gated", "Rejected", "Error"}
# A later release may have more to say between these.
GROWING = {"diagnostics", "events"}


def result_of(path):
    command = [os.path.abspath(os.environ["SCHEDLAB"]), "run", path.name, "--explain", "--events", "-o", "json"]
    done = subprocess.run(command, cwd=CORPUS, capture_output=True)
    return {"exitStatus": done.returncode, **json.loads(done.stdout)}


def stored(path):
    return CORPUS / "results" / f"{path.name}.json"


def sum_of(path):
    return f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(CORPUS)}"


def broken(promised, actual, field="", place="Result", own_words=False):
    """Each way in which `actual` falls short. It may have further fields."""
    if type(promised) is not type(actual):
        yield f"{place} was {promised!r}, and is {actual!r}"
    elif isinstance(promised, dict):
        for key, value in promised.items():
            inner = f"{field}.{key}".lstrip(".")
            own = inner in OWN_WORDS or (inner == "pods.message" and promised["status"] not in KUBERNETES_SPEAKS)
            yield from broken(value, actual.get(key), inner, f"{place}.{key}", own)
    elif isinstance(promised, list) and field in GROWING:
        rest = iter(actual)
        for item in promised:
            if all(any(broken(item, candidate, field)) for candidate in rest):
                yield f"{place} lacks {item!r}"
                return
    elif isinstance(promised, list) and len(promised) == len(actual):
        for index, (one, other) in enumerate(zip(promised, actual, strict=True)):
            yield from broken(one, other, field, f"{place}[{index}]")
    elif promised != actual and not own_words:
        yield f"{place} was {promised!r}, and is {actual!r}"


def values_of(value, field=""):
    """Each field's path, alone and with its value."""
    yield field
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from values_of(inner, f"{field}.{'*' if field.endswith('.scores') else key}")
    elif isinstance(value, list):
        for inner in value:
            yield from values_of(inner, field)
    else:
        yield f"{field}={value}"


def declared(type_name, field=""):
    """The same, of all that the JavaScript API declares."""
    source = re.sub(r"/\*.*?\*/", "", (ROOT / "wasm/src/answers.generated.ts").read_text(), flags=re.DOTALL)
    if found := re.search(rf"^export interface {type_name} \{{(.*?)^\}}", source, re.MULTILINE | re.DOTALL):
        for name, kind in re.findall(r"^  (\w+)\??: (.+);$", found[1], re.MULTILINE):
            yield f"{field}.{name}"
            yield from (f"{field}.{name}={word}" for word in re.findall(r'"(\w+)"', kind))
            inner = re.fullmatch(r"(Record<string, )?(\w+)(>|\[\])?", kind)
            yield from declared(inner[2], f"{field}.{name}{'.*' if inner[1] else ''}") if inner else ()


class PromisesTest(unittest.TestCase):
    def test_nothing_was_edited_or_removed(self):
        files = [path for path in CORPUS.rglob("*") if path.is_file() and path != SUMS]
        self.assertCountEqual(map(sum_of, files), SUMS.read_text().splitlines(), __doc__)

    def test_each_gives_the_result_that_it_gave(self):
        self.assertTrue(INPUTS)
        for path in INPUTS:
            with self.subTest(path.name):
                self.assertEqual(list(broken(json.loads(stored(path).read_bytes()), result_of(path))), [])

    def test_every_field_and_keyword_of_a_result_is_promised(self):
        promised = {value for path in INPUTS for value in values_of(json.loads(stored(path).read_bytes()))}
        wanted = set(declared("Result"))
        self.assertLessEqual({".pods.status=Gated", ".pods.nodes.scores.*.raw", ".steps.line", ".events.time"}, wanted)
        self.assertEqual(wanted - promised, set(), __doc__)

    def test_what_counts_as_broken(self):
        pod = {"status": "Unschedulable", "message": "a", "victims": ["b"]}
        note = {"code": "c", "message": "d"}
        promised = {"seed": 1, "pods": [pod], "diagnostics": [note]}
        for change, count in [
            ({"more": 1, "diagnostics": [{"code": "new"}, {**note, "message": "reworded"}]}, 0),
            ({"seed": "1"}, 1),
            ({"pods": []}, 1),
            ({"pods": [{**pod, "message": "reworded"}]}, 1),
            ({"pods": [{"status": "Unschedulable", "message": "a"}]}, 1),
            ({"diagnostics": [{**note, "code": "renamed"}]}, 1),
            ({"diagnostics": [{"code": "c"}]}, 1),
        ]:
            self.assertEqual(len(list(broken(promised, promised | change))), count, change)


def by_lines(value):
    """A line for each pod, step and event."""
    is_long = isinstance(value, list) and value
    return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]" if is_long else json.dumps(value)


def add():
    for path in INPUTS:
        if not stored(path).exists():
            members = [f'"{key}": {by_lines(value)}' for key, value in result_of(path).items()]
            stored(path).write_text("{\n" + ",\n".join(members) + "\n}\n")
            with SUMS.open("a") as sums:
                print(sum_of(path), sum_of(stored(path)), sep="\n", file=sums)


if __name__ == "__main__":
    add() if sys.argv[1:] == ["--add"] else unittest.main()
