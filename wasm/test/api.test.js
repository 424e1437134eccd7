import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorkspace } from "schedlab";

const nodes = (count, cpu) => `
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: pool}
count: ${count}
allocatable: {cpu: ${cpu}, memory: 8Gi}
`;

const pod = (name, cpu) => `---
apiVersion: v1
kind: Pod
metadata: {name: ${name}}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: ${cpu}}}}]}
`;

const pods = (count) => Array.from({ length: count }, (_, i) => pod(`web-${i}`, "10m")).join("");

async function start(text, options) {
  const workspace = await createWorkspace();
  workspace.setFiles([{ name: "a.yaml", text }]);
  return workspace.start(options);
}

async function finished(text, options) {
  const run = await start(text, options);
  await run.finish();
  return run;
}

test("a result holds placements and reasons", async () => {
  const run = await finished(nodes(1, 2) + pod("small", 1) + pod("large", 3));
  const byName = Object.fromEntries(run.result().pods.map((p) => [p.name, p]));
  assert.equal(byName.small.node, "pool-0");
  assert.equal(byName.large.status, "Unschedulable");
  assert.match(byName.large.message, /^0\/1 nodes are available: 1 Insufficient cpu\./);
  assert.equal(byName.large.nodes, undefined);
});

test("one file is replaced in its place, or added after the others", async () => {
  const workspace = await createWorkspace();
  workspace.setFiles([
    { name: "a.yaml", text: pod("old", 1) },
    { name: "b.yaml", text: nodes(1, 4) + pod("kept", 1) },
  ]);
  workspace.putFile({ name: "c.yaml", text: pod("added", 1) });
  workspace.putFile({ name: "a.yaml", text: pod("new", 1) });
  const run = workspace.start();
  await run.finish();
  assert.deepEqual(
    run.result().pods.map(({ name }) => name),
    ["new", "kept", "added"],
  );
});

test("one pod is explained as in the whole result", async () => {
  const run = await finished(nodes(2, 2) + pod("web", 1));
  const explained = run.explain("default", "web");
  assert.equal(explained.nodes.length, 2);
  assert.deepEqual(explained, run.result({ explain: true }).pods[0]);
  assert.equal(run.explain("default", "absent"), undefined);
});

test("a run advances by as many attempts as it is asked", async () => {
  const run = await start(nodes(1, 2) + pods(5));
  assert.deepEqual(run.advance(2), { attempted: 2, queued: 5, done: false });
  assert.deepEqual(run.advance(100), { attempted: 5, queued: 5, done: true });
});

test("a run cancelled between slices can be taken up again", async (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => (now += 1000)); // Each slice ends at its first look at the clock.
  const text = nodes(3, 2) + pods(50);
  const run = await start(text);
  const controller = new AbortController();
  const onProgress = t.mock.fn(() => setImmediate(() => controller.abort()));
  await assert.rejects(run.finish({ signal: controller.signal, onProgress }), { name: "AbortError" });
  assert.equal(onProgress.mock.calls.at(-1).arguments[0].done, false);
  await run.finish();
  assert.equal(run.json(), (await finished(text)).json());
});

test("a run keeps the files that it began with", async () => {
  const workspace = await createWorkspace();
  workspace.setFiles([{ name: "a.yaml", text: nodes(1, 2) + pod("web", 3) }]);
  const before = workspace.start();
  workspace.setFiles([{ name: "a.yaml", text: nodes(1, 4) + pod("web", 3) }]);
  const after = workspace.start();
  await Promise.all([before.finish(), after.finish()]);
  assert.equal(before.result().pods[0].status, "Unschedulable");
  assert.equal(after.result().pods[0].status, "Scheduled");
});

for (const [what, text, line] of [
  ["broken YAML", "kind: Pod\nspec: a: b\n", 2],
  ["broken JSON", '{"kind":\n"Pod" "spec"}', 2],
  ["deep YAML", `a: ${"[".repeat(5000)}`, 1],
  ["deep JSON", '{"a":'.repeat(5000), 1],
  ["invalid UTF-8", Uint8Array.of(0x61, 0x3a, 0x0a, 0x20, 0xff), 2],
]) {
  test(`${what} is a diagnostic, not an exception`, async () => {
    const [diagnostic] = (await finished(text)).result().diagnostics;
    assert.deepEqual([diagnostic.severity, diagnostic.file, diagnostic.line], ["error", "a.yaml", line]);
  });
}

test("a wrong argument is an Error that names it", async () => {
  const workspace = await createWorkspace();
  assert.throws(() => workspace.setFiles([{ name: "a.yaml" }]), /text must be/);
  assert.throws(() => workspace.setFiles([{ text: "" }]), /name must be/);
  assert.throws(() => workspace.start({ configMap: 1 }), /configMap must be/);
  assert.throws(() => workspace.start({ kubernetes: 1.34 }), /kubernetes must be/);
  for (const seed of [-1, 0.5, 2 ** 32, "1"]) assert.throws(() => workspace.start({ seed }), /seed must be/);
  assert.throws(() => workspace.start().advance(-1), /attempts must be/);
});

test("a disposed run says so", async () => {
  const run = await finished(nodes(1, 2));
  run.dispose();
  run.dispose();
  assert.throws(() => run.result(), /disposed/);
});

test("metrics, the legacy switch and the effective configuration", async () => {
  const plain = await finished(nodes(1, 1) + pods(2));
  assert.equal(plain.metrics(), "");
  assert.equal(plain.result().legacy, undefined);
  assert.equal(plain.configuration().profiles[0].schedulerName, "default-scheduler");

  const run = await finished(nodes(1, 1) + pods(2), { metrics: true, legacy: true });
  assert.match(run.metrics(), /^scheduler_schedule_attempts_total\{.*result="scheduled"\} 2$/m);
  assert.equal(run.result().legacy, true);
});

test("each listed release can be asked for", async () => {
  const releases = (await createWorkspace()).releases();
  const { gates, ...oldest } = releases[0];
  assert.deepEqual(oldest, { name: "1.31", patch: "1.31.4", checked: true });
  assert.equal(gates.find(({ name }) => name === "SidecarContainers").default, true);
  for (const { name } of releases) {
    const run = await finished(nodes(1, 1), { kubernetes: name });
    assert.equal(run.result().kubernetes, name);
  }
});

test("a read of YAML tells how far it has come, and is whole even if the listener throws", async () => {
  const workspace = await createWorkspace();
  const text = nodes(30, 4) + pods(2000);
  const heard = [];
  workspace.setFiles([{ name: "a.yaml", text }], { onYamlRead: (bytes) => heard.push(bytes) });
  assert.ok(heard.length > 2);
  assert.equal(
    heard.reduce((sum, bytes) => sum + bytes),
    text.length,
  );

  const onYamlRead = () => {
    throw new Error("enough");
  };
  assert.throws(() => workspace.putFile({ name: "b.yaml", text: pod("late", 1) }, { onYamlRead }), /enough/);
  const run = workspace.start();
  await run.finish();
  assert.equal(run.result().pods.length, 2001);
});
