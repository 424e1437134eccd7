import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits, createWorkspace } from "schedlab";

const POOL = `apiVersion: schedlab/v1
kind: NodePool
metadata: {name: pool}
count: 4
allocatable: {cpu: 4, memory: 8Gi}
autoscaling: {min: 1, max: 9}
price: 0.25
`;

const web = (replicas, cpu, more = "") => `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: ${cpu}, memory: 1Gi}}}]${more}}
`;

async function finished(...texts) {
  const workspace = await createWorkspace();
  workspace.setFiles(texts.map((text, i) => ({ name: `${i}.yaml`, text })));
  const run = workspace.start();
  await run.finish();
  return run;
}

test("scaleDown names what holds each node, and each fix frees what it promises", async () => {
  const text = POOL + web(4, 1, ", volumes: [{name: scratch, emptyDir: {}}]");
  const run = await finished(text);
  const { removable, nodes, fixes } = run.scaleDown();
  assert.equal(removable, 0);
  assert.deepEqual(
    nodes.map(({ reason, podReason }) => [reason, podReason]),
    Array(4).fill(["BlockedByPod", "LocalStorageRequested"]),
  );
  assert.ok(fixes[0].freed > 0);
  for (const { edits, manifest, freed, saving } of fixes) {
    const after = (await finished(applyEdits({ name: "0.yaml", text }, edits), manifest)).scaleDown();
    assert.deepEqual([after.removable, after.saving], [freed, saving]);
  }

  const one = run.scaleDown({ node: "pool-2", noFixes: true });
  assert.deepEqual([one.nodes.map(({ name }) => name), one.fixes], [["pool-2"], []]);
  assert.equal(run.scaleDown({ node: "absent" }).diagnostics.at(-1).severity, "error");
  assert.throws(() => run.scaleDown({ noFixes: "yes" }), /noFixes/);
});

test("nodes tells what is free from what is stranded, with the cost", async () => {
  const run = await finished(POOL + web(3, 4));
  const { cost, pools, nodes } = run.nodes();
  const GI = 2 ** 30;
  assert.deepEqual([cost, pools[0].idleCost, pools[0].min, pools[0].max], [1, 0.25, 1, 9]);
  assert.deepEqual(pools[0].resources.slice(0, 2), [
    { resource: "cpu", allocatable: 16_000, requested: 12_000, free: 4000, stranded: 0 },
    { resource: "memory", allocatable: 32 * GI, requested: 3 * GI, free: 29 * GI, stranded: 21 * GI },
  ]);
  assert.deepEqual(nodes.map(({ ranOut }) => ranOut.join()).sort(), ["", "cpu", "cpu", "cpu"]);
  assert.equal(run.nodes({ pool: "absent" }).diagnostics.at(-1).severity, "error");
});

test("savings places the pods afresh, under another scoring or on other nodes", async () => {
  // Replicas of one workload would be spread whatever the strategy.
  const run = await finished(
    POOL + [..."abcdefgh"].map((name) => web(1, "1100m").replaceAll("web", name)).join(""),
  );
  const states = (question) => {
    const { today, afresh, changed } = run.savings(question);
    return [today, afresh, changed].map((one) => one && [one.nodes, one.cost, one.unplaced]);
  };
  const spread = [4, 1, 0];
  assert.deepEqual(states(), [spread, spread, undefined]);
  assert.deepEqual(states({ scoring: "MostAllocated" }), [spread, spread, [3, 0.75, 0]]);
  assert.deepEqual(states({ sizes: ["pool:cpu=16,memory=32Gi,price=0.9"] })[2], [1, 0.9, 0]);
  assert.deepEqual(states({ sizes: ["pool:cpu=lots"] }), [undefined, undefined, undefined]);
});
