import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { createWorkspace } from "schedlab";

const root = join(import.meta.dirname, "../..");
const page = "https://example.com/lab/";
const example = "fixtures/examples/rollout-anti-affinity.yaml";
const workspace = await createWorkspace();

const read = (name) => readFileSync(join(root, name));
const command = (...args) =>
  execFileSync(join(root, "build/bin/schedlab"), args, { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
const linkOf = (bytes) => `${page}#v1.${bytes.toString("base64url")}.end`;
const contentsOf = (link) => inflateSync(Buffer.from(link.split(".").at(-2), "base64url")).toString();

function share(files, options, runOptions) {
  workspace.setFiles(files);
  return workspace.share(workspace.start(runOptions), { page, ...options });
}

for (const hide of ["nothing", "secrets", "names"]) {
  test(`with ${hide} hidden, a link holds what the command's does and gives its result`, async () => {
    const made = await share([{ name: example, text: read(example) }], { hide }, { seed: 3 });
    assert.equal(contentsOf(made.link), contentsOf(command("share", example, "--hide", hide, "--seed", "3")));
    assert.equal(contentsOf(made.link), made.file);
    assert.equal(command("run", made.link, "-o", "json"), made.json);
    assert.ok(made.markdown.includes(made.link));
    assert.deepEqual([made.differences, made.long], [[], false]);
  });
}

test("only what one pod needs is the same as in the command", async () => {
  const files = [{ name: example, text: read(example) }];
  const made = await share(files, { only: "web" });
  assert.equal(contentsOf(made.link), contentsOf(command("share", example, "--only", "web")));
  assert.match(made.cut, /^\d+ objects/);
  await assert.rejects(share(files, { only: "absent" }), TypeError);
});

for (const name of ["fixtures/promises/v1.link", "fixtures/promises/v1.json"]) {
  test(`${name} opens`, async () => {
    assert.ok(workspace.isShared(read(name)));
    const scenario = await workspace.openShared(read(name));
    assert.deepEqual(scenario.selection, { pod: "shop/report" });
    workspace.setFiles(scenario.files);
    const run = workspace.start(scenario);
    await run.finish();
    assert.equal(run.json(), command("run", name, "-o", "json"));
  });
}

test("a link carries the view", async () => {
  const view = { name: "Cluster", step: 0, node: 2 };
  const { link } = await share([{ name: example, text: read(example) }], { hide: "names", view });
  assert.deepEqual((await workspace.openShared(link)).view, view);
  await assert.rejects(share([], { view: { name: "Cluster", node: "a" } }), RangeError);
});

test("a manifest is not taken for a shared file", () => {
  assert.equal(workspace.isShared(read(example)), false);
});

test("a link may be long, or impossible", async () => {
  const filler = (size) => [{ name: "a.yaml", text: `# ${randomBytes(size).toString("hex")}` }];
  const long = await share(filler(4000), { hide: "nothing" });
  assert.ok(long.long && long.link);
  const none = await share(filler(800_000), { hide: "nothing" });
  assert.ok(none.long && !("link" in none));
  assert.equal((await workspace.openShared(none.file)).files[0].text.length, 1_600_002);
});

test("a bad link is refused with its cause", async () => {
  const link = read("fixtures/promises/v1.link").toString().trim();
  for (const [code, bad] of [
    ["link-cut", link.slice(0, -20)],
    ["link-corrupt", link.slice(0, -60) + link.slice(-52)],
    ["link-corrupt", linkOf(deflateSync("[]"))],
    ["link-corrupt", linkOf(Buffer.alloc(0))],
    ["link-version", link.replace("#v1.", "#v2.")],
    ["not-a-link", page],
    ["input-limit", linkOf(deflateSync(Buffer.alloc(33 << 20)))],
  ]) {
    await assert.rejects(workspace.openShared(bad), { name: "LinkError", code });
  }
});

test("a wrong argument is refused", async () => {
  await assert.rejects(share([], { hide: "all" }), TypeError);
  await assert.rejects(workspace.share((await createWorkspace()).start(), { page }), TypeError);
});
