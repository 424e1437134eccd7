"""Runs the commands of the README, of docs/ and of --help, and follows the links.

A command is a line of a `sh` block or of an indented one, or follows `$ ` in a `console` block, where the lines
below it are what it must print: `...` stands for any text. The commands of a page run in order, in a folder with
examples/shop/ and the files of `make_folder`. One with a placeholder, such as FILE, must name flags that exist.
No cluster is contacted: the `kubectl` on the PATH is one of `PROGRAMS`, and serves the objects of `cluster`.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = Path(os.environ["SCHEDLAB"]).resolve()
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
GUIDES = sorted(ROOT.glob("docs/guides/*.md"))
FENCED = re.compile(r"^```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
PLACEHOLDER = re.compile(r" \[|\b(FILE|POD)\b")

# What stands for the reader's own files.
SAMPLES = {
    "pods.yaml": "manifests/web.yaml",
    "web.yaml": "manifests/web.yaml",
    "pool.yaml": "nodes.yaml",
    "old-configmap.yaml": "fixtures/promises/v1-config-map.yaml",
    "scheduler.yaml": "bin-packing.yaml",
    "old.yaml": "bin-packing.yaml",
    "new.yaml": "bin-packing.yaml",
    "app": "manifests",
    "old": "manifests",
    "new": "manifests",
}

# What stands for the reader's own programs. Each chart and kustomization renders as the shop's web.
PROGRAMS = {
    "kubectl": """case "$*" in
  schedlab*) shift; exec "$SCHEDLAB" "$@" ;;
  "get pods --field-selector="*) echo "No resources found in default namespace." >&2 ;;
  "get nodes,"*) cat "$FOLDER/.cluster/all" ;;
  "get "*) cat "$FOLDER/.cluster/${2%%.*}" 2>/dev/null || echo '{"apiVersion": "v1", "items": [], "kind": "List"}' ;;
  *) exit 1 ;;
esac""",
    "helm": 'test "$1" = template && cat "$FOLDER/manifests/web.yaml"',
    "kustomize": 'test "$1" = build && cat "$FOLDER/manifests/web.yaml"',
}

# A server takes a free port, shows the default one, and stops once it listens.
FUNCTIONS = """
set -o pipefail
schedlab() {
  [[ $1 == serve ]] || { "$SCHEDLAB" "$@"; return; }
  exec 3< <(exec "$SCHEDLAB" "$@" --port 0 --page-dir "$FOLDER/page")
  grep -m1 'The playground is at' <&3 | sed -E "s/:[0-9]+/:$PORT/" && kill $!
}
"""


def help_of(*words):
    return subprocess.check_output([COMMAND, *words, "--help"], text=True)


SUBCOMMANDS = re.findall(r"^  ([a-z][a-z-]*) {2,}", help_of(), re.MULTILINE)


def defaults_in(help_text):
    """By flag: what --help shows in brackets after its argument."""
    return dict(re.findall(r"^ +(?:-\w, +)?(--[a-z-]+) \S+ \[(\S+)\]", help_text, re.MULTILINE))


PORT = defaults_in(help_of("serve"))["--port"]


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def item(api, kind, name, namespace=None, labels=None, **rest):
    metadata = {"name": name, "namespace": namespace, "labels": labels, "uid": f"{kind}-{name}"}
    return {"apiVersion": api, "kind": kind, "metadata": metadata, **rest}


def workload(kind, name, namespace, **more):
    spec = {"containers": [{"name": name, "image": name, "resources": {"requests": {"cpu": "500m"}}}], **more}
    template = {"metadata": {"labels": {"app": name}}, "spec": spec}
    spec = {"selector": {"matchLabels": {"app": name}}, "template": template}
    return item("apps/v1", kind, name, namespace, spec=spec)


def incident(room):
    """The pod train waits for a GPU, because the device plugin does not tolerate the taint of the node with one."""
    gpu = {"nvidia.com/gpu.present": "true"}
    taints = [{"key": "gpu", "effect": "NoSchedule"}]
    one = {"nvidia.com/gpu": 1}
    container = {"name": "train", "image": "train", "resources": {"requests": one, "limits": one}}
    spec = {"containers": [container], "tolerations": [{"key": "gpu", "operator": "Exists"}]}
    return [
        item("v1", "Node", "gpu-0", labels=gpu, spec={"taints": taints}, status=room),
        workload("DaemonSet", "nvidia-device-plugin", "kube-system", nodeSelector=gpu),
        item("v1", "Pod", "train", "default", spec=spec, status={"phase": "Pending"}),
    ]


def cluster():
    room = {"allocatable": {"cpu": 8, "memory": "32Gi", "pods": 110}}
    items = [workload("Deployment", "web", "default"), workload("StatefulSet", "db", "shop")]
    for number, zone in enumerate(["zone-a", "zone-b", "zone-c"]):
        labels = {"topology.kubernetes.io/zone": zone, "example.com/rack": f"r{number}"}
        items.append(item("v1", "Node", f"worker-{number}", labels=labels, status=room))
    return items + incident(room)


def as_list(items):
    return json.dumps({"apiVersion": "v1", "items": items, "kind": "List"})


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def make_programs(folder):
    for name, script in PROGRAMS.items():
        write(folder / ".bin" / name, f"#!/bin/sh\n{script}\n")
        (folder / ".bin" / name).chmod(0o755)
    items = cluster()
    write(folder / ".cluster/all", as_list(items))
    for kind in {one["kind"] for one in items}:
        write(folder / f".cluster/{kind.lower()}s", as_list([one for one in items if one["kind"] == kind]))


def make_folder(folder):
    shutil.copytree(ROOT / "examples/shop", folder, dirs_exist_ok=True)
    for name in ("examples", "fixtures/examples", "fixtures/promises"):
        shutil.copytree(ROOT / name, folder / name)
    for name, sample in SAMPLES.items():
        (shutil.copytree if (folder / sample).is_dir() else shutil.copy)(folder / sample, folder / name)
    for name in ("dump.json", "cluster.json"):
        (folder / name).write_text(as_list(cluster()))
    for name in ("steps.yaml", "scenario.yaml"):
        (folder / name).write_text(
            "{apiVersion: schedlab/v1, kind: Scenario, steps: [{restart: {workload: deploy/web}}]}"
        )
    write(folder / "page/index.html", "<head></head>")
    write(folder / "charts/web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
    (folder / "charts/web/templates").mkdir()
    write(folder / "overlays/prod/kustomization.yaml", "resources: [../../manifests/web.yaml]")
    # The reader's own fixture is the scenario that the manual shows.
    blocks = FENCED.findall((ROOT / "docs/fixtures.md").read_text(encoding="utf-8"))
    write(folder / "my-fixtures/taints.yaml", next(block for _, block in blocks if "run: scenario" in block))
    make_programs(folder)


def commands_of(page):
    """Each with what it prints, or None."""
    for language, fenced, indented in re.findall(
        rf"{FENCED.pattern}|(?<=\n\n)((?: {{4}}[^\n]*\n)+)", page, FENCED.flags
    ):
        block = (fenced or indented).replace("\\\n", "")
        if language == "console":
            yield from (session.partition("\n")[::2] for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:])
        elif language == "sh" or indented:
            yield from ((line.strip(), None) for line in block.splitlines())


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class ManualTest(unittest.TestCase):
    def follow(self, title, commands):
        """Gives the number of commands that it ran."""
        folder = cwd = Path(self.enterContext(tempfile.TemporaryDirectory()))
        make_folder(folder)
        count = 0
        for line, printed in commands:
            with self.subTest(title, command=line):
                if line.startswith("cd examples/"):
                    cwd = folder / line.split()[1]
                elif script := re.match(r"(\w+=\S+ )*(python3 )?((ci|conformance|docs)/\S+)", line):
                    self.assertTrue((ROOT / script[3]).is_file())  # They build and test, as ci/test does.
                elif line.startswith("schedlab ") and PLACEHOLDER.search(line.split("#")[0]):
                    self.assertLessEqual(flags_in(line), flags_in(help_of(line.split()[1])))
                elif re.match("(kubectl|schedlab|sed) ", line):
                    self.run_line(line, printed, folder, cwd)
                    count += 1
        return count

    def run_line(self, line, printed, folder, cwd):
        path = f"{folder}/.bin:{os.environ['PATH']}"
        env = {**os.environ, "PATH": path, "FOLDER": folder, "SCHEDLAB": COMMAND, "PORT": PORT}
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(["bash", "-c", FUNCTIONS + line], cwd=cwd, env=env, text=True, **pipes)
        self.assertEqual(done.returncode, int("\nFailed: " in (printed or "")), done.stdout)
        if printed:
            pattern = ".*".join(map(re.escape, re.split(r"^\.\.\.\n|\.\.\.", printed.rstrip() + "\n", flags=re.M)))
            self.assertTrue(re.fullmatch(pattern, done.stdout, re.DOTALL), f"It prints:\n{done.stdout}")

    def test_the_commands_of_the_pages(self):
        counts = {page: self.follow(page.name, commands_of(page.read_text(encoding="utf-8"))) for page in PAGES}
        for name in ("README.md", "docs/tutorial.md", "docs/what-if.md", "docs/stand-ins.md"):
            self.assertGreater(counts[ROOT / name], 1, name)

    def test_each_guide_shows_a_command_and_its_output(self):
        self.assertTrue(GUIDES)
        for page in GUIDES:
            self.assertTrue(any(printed for _, printed in commands_of(page.read_text(encoding="utf-8"))), page.name)

    def test_the_guides_quote_the_files_of_the_shop(self):
        files = [path.read_text(encoding="utf-8") for path in ROOT.glob("examples/shop/**/*.yaml")]
        for page in [ROOT / "docs/tutorial.md", *GUIDES]:
            for language, block in FENCED.findall(page.read_text(encoding="utf-8")):
                self.assertTrue(language != "yaml" or any(block in text for text in files), f"{page.name}:\n{block}")

    def test_the_examples_of_the_help(self):
        for words in [[], *([name] for name in SUBCOMMANDS)]:
            examples = help_of(*words).split("Examples:\n")[1].split("\n\n")[0]
            self.assertTrue(self.follow(f"{words} --help", [(line.strip(), None) for line in examples.splitlines()]))

    def test_the_reference_has_every_flag_and_no_other(self):
        page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
        self.assertEqual(flags_in(page), flags_in(help_of()).union(*(flags_in(help_of(c)) for c in SUBCOMMANDS)))
        self.assertLessEqual(set(SUBCOMMANDS), anchors_of(ROOT / "docs/command.md"))

    def test_the_reference_gives_each_command_its_own_flags_and_defaults(self):
        page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
        sections = dict(re.findall(r"^## (.*?)\n(.*?)(?=^##|\Z)", page, re.MULTILINE | re.DOTALL))

        def rows(section):
            return re.findall(r"^\| (`-.*?) \| (.*?) \|(.*)", sections[section], re.MULTILINE)

        for name in SUBCOMMANDS:
            with self.subTest(name):
                common = [row for row in rows("Common flags") if f"`{name}`" not in row[2]]
                meanings = {flag: meaning for flags, meaning, _ in common + rows(name) for flag in flags_in(flags)}
                meanings["--help"] = ""
                self.assertEqual(set(meanings), flags_in(help_of(name).split("Examples:")[0]))
                for flag, default in defaults_in(help_of(name)).items():
                    text = sections[name] if flag == "--output" and default != "table" else meanings[flag]
                    value = re.escape(f"`{default}`")
                    self.assertRegex(text, rf"default is {value}|{value}\S* \(the default\)", flag)

    def test_there_is_one_way_to_make_a_dump_with_kubectl_alone(self):
        """A dump that lacks a kind gives another answer than the cluster would."""
        files = [*PAGES, *ROOT.glob("cli/*.cc"), *ROOT.glob("web/src/**/*.tsx")]
        texts = "".join(path.read_text(encoding="utf-8") for path in files)
        self.assertEqual(len(set(re.findall(r"kubectl get (nodes,[\w,]+.*?) -A", texts))), 1)

    def test_whole_objects_are_accepted(self):
        for page in PAGES:
            for language, block in FENCED.findall(page.read_text(encoding="utf-8")):
                if language == "yaml" and block.startswith("apiVersion") and "kind: Fixture" not in block:
                    done = subprocess.run(
                        [COMMAND, "run", "-", "-o", "json"], input=block.encode(), capture_output=True
                    )
                    codes = {diagnostic["code"] for diagnostic in json.loads(done.stdout)["diagnostics"]}
                    # It may name what is not in the block.
                    self.assertEqual(codes & {"syntax", "unknown-field", "wrong-type", "invalid"}, set(), block)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text(encoding="utf-8")))
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
                with self.subTest(page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))

    def test_the_readme_leads_to_every_page(self):
        linked = {ROOT / name for name in re.findall(r"\((docs/[\w/-]+\.md)", PAGES[0].read_text(encoding="utf-8"))}
        self.assertEqual({*ROOT.glob("docs/*.md"), *GUIDES} - linked, set())


if __name__ == "__main__":
    unittest.main()
