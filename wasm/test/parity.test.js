import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorkspace } from "schedlab";

const root = join(import.meta.dirname, "../..");
const examples = globSync("fixtures/examples/*.yaml", { cwd: root });

function command(...args) {
  const options = { cwd: root, encoding: "utf8", maxBuffer: Infinity };
  try {
    return execFileSync(
      join(root, "build/bin/schedlab"),
      ["run", ...args, "-o", "json", "--explain"],
      options,
    );
  } catch (error) {
    if (error.status !== 2) throw error;
    return error.stdout; // Refused input still has a result.
  }
}

async function module(name, options) {
  const workspace = await createWorkspace();
  workspace.setFiles([{ name, text: readFileSync(join(root, name)) }]);
  const run = workspace.start(options);
  await run.finish();
  return `${run.json({ explain: true })}\n`;
}

test("there are examples to compare", () => assert.notEqual(examples.length, 0));

for (const file of examples) {
  test(`${file} gives the command's bytes`, async () => {
    assert.equal(await module(file), command(file));
    assert.equal(
      await module(file, { seed: 4294967295, namespace: "shop", kubernetes: "1.34" }),
      command(file, "--seed", "4294967295", "-n", "shop", "--kubernetes", "1.34"),
    );
  });
}
