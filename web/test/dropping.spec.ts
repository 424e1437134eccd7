// Where dropped files land.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, type Page } from "@playwright/test";
import { deployment, nodePool, podYaml, stored, test } from "./page";

const manyPods = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`pod-${i}.yaml`, podYaml(`pod-${i}`, "1m")]));

/** Stops the reading of one file, until the function that this gives is called. */
async function holdUp(page: Page, name: string) {
  const gate = await page.evaluateHandle((name) => {
    const gate = Promise.withResolvers<void>();
    File.prototype.arrayBuffer = async function () {
      if (this.name === name) await gate.promise;
      return Blob.prototype.arrayBuffer.call(this);
    };
    return gate;
  }, name);
  return () => gate.evaluate(({ resolve }) => resolve());
}

test("a slow read shows progress, and lands in the draft that it was dropped on", async ({
  playground,
  page,
}) => {
  await playground.run({ "first.yaml": nodePool(1, 4) });
  const release = await holdUp(page, "pod-2.yaml");
  await playground.drop(manyPods(5));
  await expect(playground.notices).toContainText("Reading 3 of 5: pod-2.yaml");
  await playground.example("An urgent pod makes room");
  await playground.append("# other work");
  await release();
  await expect(playground.toast).toContainText("Added 5 files in “first.yaml”");
  await expect(playground.tabs).toHaveCount(4);
  await expect(playground.notices).toBeEmpty();

  await playground.toast.getByRole("button", { name: "Open" }).click();
  await expect(playground.summary).toHaveText("5 placed");
  await playground.button("Undo edit").click();
  await expect(playground.summary).toHaveText("0 placed");
});

test("the input is busy until a file has landed", async ({ playground, page }) => {
  const release = await holdUp(page, "nodes.yaml");
  await playground.drop({ "nodes.yaml": nodePool(1, 4) });
  await expect(playground.region("Input")).toHaveAttribute("aria-busy", "true");
  await release();
  await expect(playground.region("Input")).toHaveAttribute("aria-busy", "false");
  expect(await playground.title.inputValue()).toBe("nodes.yaml");
});

test("a slow read can be cancelled", async ({ playground, page }) => {
  await playground.run({ "first.yaml": nodePool(1, 4) });
  const release = await holdUp(page, "pod-2.yaml");
  await playground.drop(manyPods(5));
  await playground.button("Cancel").click();
  await expect(playground.notices).toBeEmpty();
  await release();
  // The first read, which has less to do, would land before this one.
  await playground.drop(Object.fromEntries(Object.entries(manyPods(20)).slice(10)));
  await expect(playground.summary).toHaveText("10 placed");
  await expect(playground.tabs).toHaveCount(14);
});

for (const [size, more] of [
  ["small", []],
  ["attached", [stored.ballast]],
] as const) {
  test(`a dump starts its own draft, and a newer one takes its place: ${size}`, async ({ playground }) => {
    const dump = (cpu: string) => stored.list(stored.node("real", cpu), stored.pod("waits", "3"), ...more);
    await playground.append("# edited");
    await playground.drop({ "monday.json": dump("2") });
    await expect(playground.title).toHaveValue("monday.json");
    await expect(playground.summary).toHaveText("0 placed 1 Pending");

    await playground.drop({ "app.yaml": podYaml("mine", 1) });
    await expect(playground.summary).toHaveText("1 placed 1 Pending");
    await playground.drop({ "tuesday.json": dump("4") });
    await expect(playground.toast).toContainText("Replaced monday.json with tuesday.json");
    await expect(playground.summary).toHaveText("2 placed");
    await playground.drop({ "tuesday.json": dump("500m") });
    await expect(playground.summary).toHaveText("0 placed 2 Pending");
    await expect(playground.tabs.filter({ hasText: "json" })).toHaveText(["tuesday.json"]);
    await playground.button("Undo").click();
    await expect(playground.summary).toHaveText("2 placed");
    await playground.button("Undo edit").click();
    await expect(playground.tabs.filter({ hasText: "json" })).toHaveText(["monday.json"]);
  });
}

test("a dump joins other work when asked", async ({ playground, page }) => {
  await playground.run({ "app.yaml": podYaml("mine", 1) });
  await playground.drop({ "dump.json": stored.list(stored.node("real")) });
  await playground.button("Add to “app.yaml” instead").click();
  await expect(playground.node("real")).toContainText("mine");
  await playground.button("Drafts").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/^app.yaml/]);
});

test("an attached file is browsed while another has a syntax error", async ({ playground }) => {
  await playground.run({ "old.json": stored.list(stored.node("old")) });
  await playground.show("workloads.yaml");
  await playground.write("kind: [");
  await playground.drop({ "new.json": stored.list(stored.node("new"), stored.ballast) });
  await playground.region("Objects").getByRole("button", { name: "Node new" }).click();
  await expect(playground.region("Text of the object")).toContainText('"uid": "new"');
});

test("a chart or a kustomization in a folder is named and left out, and the rest runs", async ({
  playground,
  page,
}, { outputDir }) => {
  const files = {
    "nodes.yaml": nodePool(1, 4) + podYaml("plain", 1),
    "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
    "chart/templates/web.yaml": `{{- if .Values.on }}\n${podYaml("{{ .Release.Name }}", 1)}{{- end }}\n`,
    "prod/kustomization.yaml": "resources: [pod.yaml]\n",
    "prod/pod.yaml": podYaml("unrendered", 1),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${outputDir}/repo/${name}`), { recursive: true });
    writeFileSync(`${outputDir}/repo/${name}`, text);
  }
  await playground.button("Open").click();
  await page.locator("input[webkitdirectory]").setInputFiles(`${outputDir}/repo`);
  await expect(page.getByRole("alert")).toContainText(
    /repo\/chart\/ is a Helm chart.*helm template repo\/chart\/.*kubectl kustomize repo\/prod\//,
  );
  await expect(playground.summary).toHaveText("1 placed");
  await expect(playground.diagnostics).toBeHidden();
});

test("files with an error say that their result is only a part", async ({ playground }) => {
  await playground.run({ "all.yaml": `${nodePool(1, 4)}---\nkind: [\n` });
  await expect(playground.region("Result").getByRole("note")).toContainText(/is left out.*all.yaml:/);
});

const WEB = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web", namespace: "default", uid: "web", resourceVersion: "7" },
  spec: {
    replicas: 2,
    selector: { matchLabels: { app: "web" } },
    template: {
      metadata: { labels: { app: "web", on: "no" } },
      spec: { containers: [{ name: "app", image: "app", resources: { requests: { cpu: "1" } } }] },
    },
  },
  status: { replicas: 2 },
};

test("an edited copy changes the dump's object, and leads to a manifest that has it already", async ({
  playground,
}) => {
  async function copy() {
    await playground.show("dump.json");
    await playground.region("Objects").getByRole("button", { name: "Deployment default/web" }).click();
    await playground.button("Edit a copy").click();
  }
  await playground.run({ "dump.json": stored.list(stored.node("real"), WEB, stored.ballast) });
  await copy();
  await expect(playground.editor).toContainText("kind: Deployment");
  const text = await playground.text();
  expect(text).not.toMatch(/uid|resourceVersion|status/);
  await playground.write(text.replace("replicas: 2", "replicas: 3"));
  await expect(playground.summary).toHaveText("3 placed");

  await playground.drop({ "app.yaml": deployment("web", 4, 1) });
  await expect(playground.summary).toHaveText("4 placed");
  await copy();
  await expect(playground.toast).toContainText("app.yaml updates Deployment web already");
  await expect(playground.editor).toContainText("replicas: 4");
});

test("a copy of a typed list's item is a whole manifest, and a later dump does not hide it", async ({
  playground,
}) => {
  const { apiVersion, kind, ...item } = WEB;
  const list = JSON.stringify({ apiVersion, kind: `${kind}List`, items: [item] }, null, 4);
  await playground.run({ "nodes.yaml": nodePool(1, 64), "list.json": list + " ".repeat(600_000) });
  async function copy() {
    await playground.show("list.json");
    await playground.region("Objects").getByRole("button", { name: "Deployment default/web" }).click();
    await playground.button("Edit a copy").click();
  }
  await copy();
  await expect(playground.editor).toContainText("apiVersion: apps/v1");
  await playground.write((await playground.text()).replace("replicas: 2", "replicas: 3"));
  await expect(playground.summary).toHaveText("3 placed");

  await playground.drop({ "later.json": list });
  await expect(playground.toast).toContainText("Added later.json");
  await copy();
  await expect(playground.toast).toContainText("workloads.yaml updates Deployment web already");
});

test("fifty files have a list", async ({ playground, page }) => {
  await playground.run({ ...manyPods(49), "z.yaml": "kind: [" });
  await playground.button("All 53 files").click();
  const rows = page.getByRole("dialog").getByRole("listitem");
  await expect(rows).toHaveCount(53);
  await expect(rows.filter({ has: page.getByRole("img", { name: "has errors" }) })).toHaveText("z.yaml");
  await page.keyboard.type("POD-41");
  await expect(rows).toHaveText(["pod-41.yaml"]);
  await page.keyboard.press("Enter");
  await expect(playground.editor).toContainText("name: pod-41");
  await expect(playground.tabs.filter({ hasText: "pod-41" })).toBeInViewport();
});
