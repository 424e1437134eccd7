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
    return execFileSync(join(root, "build/bin/schedlab"), [...args, "-o", "json"], options);
  } catch (error) {
    if (error.status !== 1 && error.status !== 2) throw error;
    return error.stdout; // A failed check and refused input still have a result.
  }
}

async function finished(name, options) {
  const workspace = await createWorkspace();
  workspace.setFiles([{ name, text: readFileSync(join(root, name)) }]);
  const run = workspace.start(options);
  await run.finish();
  return run;
}

const module = async (name, options) => `${(await finished(name, options)).json({ explain: true })}\n`;

test("there are examples to compare", () => assert.notEqual(examples.length, 0));

for (const file of examples) {
  test(`${file} gives the command's bytes`, async () => {
    assert.equal(await module(file), command("run", file, "--explain"));
    assert.equal(
      await module(file, { seed: 4294967295, namespace: "shop", kubernetes: "1.34" }),
      command("run", file, "--explain", "--seed", "4294967295", "-n", "shop", "--kubernetes", "1.34"),
    );
  });

  test(`${file} gives the command's answers`, async () => {
    const run = await finished(file);
    const answer = (...args) => JSON.parse(command(...args));
    const { pods } = run.result();
    const { namespace, name } = pods.find((pod) => pod.status === "Unschedulable") ?? pods[0];
    const pod = `${namespace}/${name}`;
    const { fixes = [], runs, cutShort, ...why } = answer("explain", pod, file);
    assert.deepEqual(run.why(pod), why);
    assert.deepEqual(run.fixes(pod).fixes, fixes);
    assert.deepEqual(run.capacity(), answer("capacity", file));
    assert.deepEqual(run.resilience(), answer("resilience", file));
    assert.deepEqual(run.scaleDown(), answer("scale-down", file));
    assert.deepEqual(run.nodes(), answer("nodes", file));
    assert.deepEqual(
      run.savings({ scoring: "MostAllocated" }),
      answer("savings", file, "--scoring", "MostAllocated"),
    );
    assert.deepEqual(run.check(), answer("check", file));
  });
}
