import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorkspace } from "schedlab";

const root = join(import.meta.dirname, "../..");

// One core, and three jobs. The second waits 9m and the third 18m, unless the shortest goes first: then 11m and 8m.
const TRACE = "at,runs\n0m,10m\n1m,10m\n2m,2m\n";
const EXPERIMENT = `apiVersion: schedlab/v1
kind: NodePool
metadata: {name: pool}
count: 1
allocatable: {cpu: 1, memory: 8Gi}
---
apiVersion: schedlab/v1
kind: Load
metadata: {name: jobs}
length: 1h
requests: {cpu: 1}
trace: {file: jobs.csv, columns: {arrival: at, duration: runs}}
---
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: Shortest}
queueSort: pod.duration
---
apiVersion: schedlab/v1
kind: Experiment
seeds: 2
policies:
  - name: default
  - name: shortest
    profile: {plugins: {queueSort: {disabled: [{name: PrioritySort}], enabled: [{name: Shortest}]}}}
`;

async function labOf({ text = EXPERIMENT, trace = TRACE, question } = {}) {
  const workspace = await createWorkspace();
  workspace.setFiles([
    { name: "a.yaml", text },
    { name: "jobs.csv", text: trace },
  ]);
  const run = workspace.start();
  const lab = run.lab(question);
  run.dispose();
  return lab;
}

const meansOf = (report, name) =>
  report.outcomes.find((one) => one.name === name && !one.of).figures.map(({ mean }) => mean);

test("the lab gives the waits that follow from a trace, and outlasts its run", async () => {
  const lab = await labOf();
  await lab.finish();
  const report = lab.report();
  assert.deepEqual(report.diagnostics, []);
  assert.deepEqual(report.progress, { finished: 4, runs: 4, share: 1 });
  assert.deepEqual(meansOf(report, "waitMax"), [18 * 60, 11 * 60]);
  assert.deepEqual(meansOf(report, "waitMean"), [9 * 60, (19 * 60) / 3]);
});

test("reports on the way, and a stop, leave the last report as it is", async () => {
  const [whole, stepped] = [await labOf(), await labOf()];
  await whole.finish();
  const shares = [stepped.advance(1).share];
  await assert.rejects(stepped.finish({ signal: AbortSignal.abort() }), { name: "AbortError" });
  while (stepped.report().progress.finished < 4) shares.push(stepped.advance(1).share);
  assert.ok(shares.length > 8);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.deepEqual(stepped.report(), whole.report());
});

test("a moment is a finished run, in which a slow pod waits, and it outlasts the lab", async () => {
  const lab = await labOf();
  await lab.finish();
  const [{ pod, seed, at }] = lab.report().variants[0].slowest;
  const [waiting, later] = [lab.at(0, seed, at), lab.at(1, seed, 11 * 60)];
  assert.throws(() => lab.at(2, seed, 0), RangeError);
  assert.throws(() => lab.at(0, seed, -1), /time/);
  lab.dispose();
  assert.equal(pod, "default/jobs-4");
  assert.match(waiting.why(pod).pod.message, /Insufficient cpu/);
  assert.equal(later.why(pod).pod.node, "pool-0");
  assert.throws(() => lab.report(), /disposed/);
});

test("a question takes the place of the Experiment's seeds and sweep", async () => {
  const lab = await labOf({ question: { seeds: 1, sweep: "nodepool/pool:count=1,3" } });
  await lab.finish();
  assert.deepEqual(lab.report().seeds, [1]);
  assert.deepEqual(meansOf(lab.report(), "waitMax"), [18 * 60, 11 * 60, 0, 0]);
});

test("bad input is in the report, at its place", async () => {
  for (const [given, place] of [
    [{ text: EXPERIMENT.replace("seeds: 2", "seeds: 0") }, "a.yaml:21"],
    [{ text: EXPERIMENT.replace("pod.duration", "pod.length") }, "a.yaml:17"],
    [{ trace: `${TRACE}3m,soon\n` }, "jobs.csv:5"],
  ]) {
    const lab = await labOf(given);
    await lab.finish();
    const { variants, diagnostics } = lab.report();
    const { file, line } = diagnostics.find(({ severity }) => severity === "error");
    assert.deepEqual([variants, `${file}:${line}`], [[], place]);
  }
});

for (const name of ["examples/policies/gpu-packing.yaml", "examples/policies/gangs.yaml"]) {
  test(`${name} gives the command's report`, async () => {
    const workspace = await createWorkspace();
    workspace.setFiles([{ name, text: readFileSync(join(root, name)) }]);
    const lab = workspace.start().lab({ seeds: 2 });
    await lab.finish();
    const args = ["lab", name, "--seeds", "2", "-o", "json"];
    const printed = execFileSync(join(root, "build/bin/schedlab"), args, { cwd: root });
    assert.deepEqual(lab.report(), JSON.parse(printed));
  });
}
