import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits, createWorkspace, toChanges } from "schedlab";

const nodes = (count) => `apiVersion: schedlab/v1
kind: NodePool
metadata: {name: pool}
count: ${count}
zones: [a, b]
allocatable: {cpu: 4, memory: 8Gi}
`;

const web = (replicas, cpu) => `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app, args: [🚀é], resources: {requests: {cpu: ${cpu}}}}]} # sized
`;

const steps = (list) => `---\n{apiVersion: schedlab/v1, kind: Scenario, steps: ${list}}\n`;

async function finished(text, workspace) {
  workspace ??= await createWorkspace();
  workspace.setFiles([{ name: "a.yaml", text }]);
  const run = workspace.start();
  await run.finish();
  return run;
}

test("a result has workloads and steps, and a run has its timeline", async () => {
  const run = await finished(nodes(2) + web(2, 3) + steps("[{drain: {node: pool-0}}]"));
  const result = run.result();
  assert.equal(result.pods[0].workload, "deployment/web");
  assert.deepEqual([result.workloads[0].ready, result.workloads[0].state], [1, "Short"]);
  assert.deepEqual([result.steps[0].action, result.steps[0].pending], ["drain", 1]);

  const podsByNode = (step) => run.stateAfter(step).nodes.map((node) => node.pods.length);
  assert.deepEqual(
    [podsByNode(0), podsByNode(1)],
    [
      [1, 1],
      [0, 1],
    ],
  );
  assert.equal(run.stateAfter(2), undefined);

  const failure = run.events().find((event) => event.reason === "FailedScheduling");
  assert.equal(failure.step, 1);
  assert.equal(run.explainAttempt(failure.attempt)[0].reasons[0].plugin, "NodeUnschedulable");
  assert.equal(run.explainAttempt(1000), undefined);
});

test("why gives a sentence and the line of each rule, or an error", async () => {
  const run = await finished(nodes(2) + web(3, 3));
  const why = run.why("deployment/web");
  assert.equal(why.cause, "Full");
  assert.match(why.summary, /is Pending because the cluster is full/);
  assert.deepEqual(why.groups[0].nodes, ["pool-0", "pool-1"]);
  assert.equal(why.rules[why.groups[0].blockers[0].rule].line, 16);

  const unknown = run.why("wbe");
  assert.equal(unknown.pod, undefined);
  assert.match(unknown.diagnostics[0].message, /did you mean default\/deployment\/web/);
});

test("the edits of each fix place the pod, past characters of any width", async () => {
  const file = { name: "a.yaml", text: `\uFEFF${nodes(2)}${web(3, 3)}` };
  const { fixes } = (await finished(file.text)).fixes("web");
  assert.deepEqual(
    fixes.map((fix) => applyEdits(file, fix.edits)),
    [`\uFEFF${nodes(3)}${web(3, 3)}`, `\uFEFF${nodes(2)}${web(3, 2)}`],
  );
  assert.deepEqual(toChanges({ ...file, name: "other.yaml" }, fixes[0].edits), []);
  assert.throws(() => applyEdits({ ...file, text: "" }, fixes[0].edits), /has it changed/);
});

test("capacity and resilience", async () => {
  const run = await finished(nodes(2) + web(2, 1));
  assert.equal(run.capacity().workloads[0].room.more, 6);
  assert.equal(run.capacity({ workloads: ["web"], max: 2 }).workloads[0].room.more, 2);
  assert.equal(run.capacity({ workloads: ["web=12"], pool: "pool" }).nodesNeeded.nodes, 1);

  const tight = await finished(nodes(2) + web(2, 3));
  assert.deepEqual(
    tight.resilience({ by: "zone" }).losses.map((loss) => [loss.name, loss.lost, loss.casualties[0].fate]),
    [
      ["a", 1, "Unschedulable"],
      ["b", 1, "Unschedulable"],
    ],
  );
});

test("diff and check compare runs of one workspace", async () => {
  const workspace = await createWorkspace();
  const before = await finished(nodes(2) + web(3, 3), workspace);
  const after = await finished(nodes(3) + web(3, 3), workspace);
  assert.deepEqual(
    before.diff(after).changes.map((pod) => pod.change),
    ["NewlyFits"],
  );

  assert.equal(after.check({ seeds: 3 }).seeds, 3);
  assert.equal(before.check().passed, false);
  assert.equal(before.check({ baseline: before }).cases[0].status, "Known");

  const stranger = await finished(nodes(1));
  assert.throws(() => before.diff(stranger), /after must be a run of the same workspace/);
  after.dispose();
  assert.throws(() => before.check({ baseline: after }), /disposed/);
});

test("to throw in onProgress cancels an answer, and leaves the run whole", async () => {
  const run = await finished(nodes(2) + web(3, 3));
  const json = run.json();
  const options = { onProgress: () => AbortSignal.abort().throwIfAborted() };
  for (const ask of [
    () => run.fixes("web", options),
    () => run.capacity({}, options),
    () => run.resilience({}, options),
    () => run.diff(run, options),
    () => run.check(options),
  ]) {
    assert.throws(ask, { name: "AbortError" });
  }
  assert.equal(run.json(), json);
  assert.notEqual(run.fixes("web", { onProgress: () => run.dispose() }).fixes.length, 0);
});

test("a wrong question is an Error that names it", async () => {
  const run = await finished(nodes(1));
  assert.throws(() => run.why(), /pod must be/);
  assert.throws(() => run.capacity({ workloads: "web" }), /workloads must be/);
  assert.throws(() => run.resilience({ wait: 10 }), /wait must be/);
  assert.throws(() => run.stateAfter(-1), /step must be/);
});
