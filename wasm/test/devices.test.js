import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorkspace } from "schedlab";

const claiming = (expression) => `
{apiVersion: schedlab/v1, kind: NodePool, metadata: {name: pool}, count: 1, allocatable: {cpu: 1, memory: 1Gi}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpus}
spec:
  driver: gpu.io
  nodeName: pool-0
  pool: {name: p, generation: 1, resourceSliceCount: 1}
  devices:
    - {name: old, attributes: {model: {string: T4}}}
    - {name: new, attributes: {model: {string: H100}}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors:
    - cel:
        expression: ${expression}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: one}
spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu}}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: user}
spec: {resourceClaims: [{name: c, resourceClaimName: one}], containers: [{name: app, image: app}]}
`;

async function finishedWith(expression, options) {
  const workspace = await createWorkspace(options);
  workspace.setFiles([{ name: "a.yaml", text: claiming(expression) }]);
  const run = workspace.start();
  await run.finish();
  return run;
}

const BY_PATTERN = String.raw`device.attributes["gpu.io"].model.matches(r"^\pL\d{3}$")`;

test("a regular expression chooses a device, whose holder the overview names", async () => {
  const run = await finishedWith(BY_PATTERN);
  assert.equal(run.result().pods[0].claims[0].devices[0].device, "new");
  const [pool] = run.overview.devices({ step: 0 }, "pool-0").pools;
  assert.deepEqual(
    pool.devices.map(({ holders }) => holders.flatMap(({ pods }) => pods)),
    [[], ["default/user"]],
  );
});

test("a mistake in an expression has a start and an end", async () => {
  const { line, column, endLine, endColumn } = (await finishedWith("true && devise"))
    .result()
    .diagnostics.find(({ severity }) => severity === "error");
  assert.deepEqual([line, column, endLine, endColumn], [21, 29, 21, 35]);
});

test("the deepest expressions end in an answer or a diagnostic, and leave the module whole", async () => {
  for (const depth of [30, 240, 4000]) {
    for (const expression of [`${"(".repeat(depth)}true${")".repeat(depth)}`, `1${"+1".repeat(depth)} > 0`]) {
      const { pods, diagnostics } = (await finishedWith(expression)).result();
      const isRefused = diagnostics.some(({ severity }) => severity === "error");
      assert.notEqual(pods[0].status === "Scheduled", isRefused);
    }
  }
});

test("a caller may load the module by itself, and hears if that fails", async () => {
  const bytes = readFileSync(new URL("../dist/schedlab.wasm", import.meta.url));
  const instantiate = async (imports) => (await WebAssembly.instantiate(bytes, imports)).instance;
  assert.equal(
    (await finishedWith(BY_PATTERN, { instantiate })).json(),
    (await finishedWith(BY_PATTERN)).json(),
  );
  const cause = new Error("offline");
  await assert.rejects(createWorkspace({ instantiate: () => Promise.reject(cause) }), {
    message: "the WebAssembly module could not be loaded",
    cause,
  });
});
