"""Installs the packed npm package into a project of its own."""

import json
import shutil

from outside import ROOT, VERSION, OutsideTest, code_blocks

TOOLS = ROOT / "web/node_modules/.bin"
SCENARIO = ROOT / "fixtures/examples/pending-pod.yaml"

PROGRAM = """
const workspace = await createWorkspace();
workspace.setFiles([{ name: "cluster.yaml", text: TEXT }]);
const run = workspace.start();
await run.finish();
document.body.append(Object.assign(document.createElement("output"), { value: run.result().pods.at(-1)?.status }));
""".replace("TEXT", json.dumps(SCENARIO.read_text()))

OPEN_PAGE = """
import { chromium } from "@playwright/test";
const browser = await chromium.launch({ executablePath: process.env.SCHEDLAB_CHROMIUM });
const page = await browser.newPage();
page.on("pageerror", console.error);
await page.goto(process.argv[1]);
console.log(await page.locator("output").textContent().finally(() => browser.close()));
"""


class NpmTest(OutsideTest):
    def setUp(self):
        super().setUp()
        self.write("package.json", '{"type": "module"}')
        self.call("npm", "install", "--offline", "--no-audit", ROOT / f"build/packages/schedlab-{VERSION}.tgz")

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def write_page(self, module):
        self.write("index.html", '<!doctype html><body><script type="module" src="./main.js"></script>')
        self.write("main.js", f'import {{ createWorkspace }} from "{module}";{PROGRAM}')

    def check_page(self, folder):
        shown = self.call("node", "--input-type=module", "-e", OPEN_PAGE, self.host(folder), cwd=ROOT / "web")
        self.assertEqual(shown, "Unschedulable\n")

    def test_the_manuals_program_runs_in_node(self):
        shutil.copy(SCENARIO, self.folder / "cluster.yaml")
        (program,) = code_blocks("docs/library.md", "js")
        self.write("main.js", program)
        self.assertIn("report Unschedulable 0/3 nodes are available", self.call("node", "main.js"))

    def test_the_guides_program_prints_what_is_shown(self):
        page = "docs/guides/use-the-library.md"
        shutil.copytree(ROOT / "examples/shop", self.folder, dirs_exist_ok=True)
        (program,) = code_blocks(page, "js")
        self.write("why.mjs", program)
        self.assertEqual(code_blocks(page, "console"), ["$ node why.mjs\n" + self.call("node", "why.mjs")])

    def test_the_types_are_whole(self):
        wrong = '// @ts-expect-error\nworkspace.start({ seed: "1" });\n// @ts-expect-error\nrun.result().nothing;'
        self.write("main.ts", f'import {{ createWorkspace }} from "schedlab";{PROGRAM}{wrong}')
        for module in ("nodenext", "preserve"):
            self.call(TOOLS / "tsc", "--strict", "--noEmit", "--target", "es2023", "--module", module, "main.ts")

    def test_runs_in_a_browser_as_it_is(self):
        self.write_page("./node_modules/schedlab/dist/index.js")
        self.check_page(self.folder)

    def test_runs_in_a_browser_from_a_bundle(self):
        self.write_page("schedlab")
        self.call(TOOLS / "vite", "build")
        self.check_page(self.folder / "dist")

    def test_has_the_licences(self):
        dist = self.folder / "node_modules/schedlab/dist"
        self.assertEqual((dist / "LICENSE").read_text(), (ROOT / "LICENSE").read_text())
        libraries = ["fmt", "yaml-cpp", "rapidjson", "re2", "libcsv", "emscripten", "musl"]
        self.assert_notices((dist / "NOTICES.txt").read_text(), *libraries)
