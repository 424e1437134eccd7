// conformance/promises_test.py holds the command to the corpus, and this holds the module to the command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorkspace } from "schedlab";

const cwd = join(import.meta.dirname, "../../fixtures/promises");
const names = globSync("*.*", { cwd });
const workspace = await createWorkspace();

test("there is a corpus", () => assert.notEqual(names.length, 0));

for (const name of names) {
  test(`${name} opens, and gives the command's bytes`, async () => {
    const text = readFileSync(join(cwd, name));
    const scenario = workspace.isShared(text)
      ? await workspace.openShared(text)
      : { files: [{ name, text }] };
    workspace.setFiles(scenario.files);
    const run = workspace.start(scenario);
    await run.finish();
    const command = spawnSync("../../build/bin/schedlab", ["run", name, "--explain", "-o", "json"], { cwd });
    assert.equal(`${run.json({ explain: true })}\n`, command.stdout.toString());
  });
}
