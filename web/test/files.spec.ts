import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, type Locator } from "@playwright/test";
import { nodePool, podYaml, stored, test } from "./page";

const paste = (target: Locator, text: string) =>
  target.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

/** As kubectl prints it, with one Pending pod at the end. */
function dump(pods: number) {
  const running = Array.from({ length: pods }, (_, i) => stored.pod(`web-${i}`, "10m", "big"));
  return stored.list(stored.node("big", "100"), ...running, stored.pod("large", "95"));
}

test("opened files take the example's place and run together", async ({ playground, page }) => {
  await playground.button("Open").click();
  await expect(page.getByRole("dialog")).toContainText(/kubectl get nodes,pods,.* -A -o json/);
  await page.keyboard.press("Escape");
  await playground.open({ "nodes.yaml": nodePool(1, 2), "pods.yaml": podYaml("web", 1) });
  await expect(playground.tabs).toHaveText([
    "nodes.yaml",
    "pods.yaml",
    "workloads.yaml",
    "scheduler.yaml",
    "steps.yaml",
  ]);
  await expect(playground.node("pool-0")).toContainText("web");
});

test("a folder can be dropped or chosen, and gives its manifests", async ({ playground, page }, {
  outputDir,
}) => {
  const folder = `${outputDir}/app`;
  mkdirSync(`${folder}/base`, { recursive: true });
  writeFileSync(`${folder}/base/nodes.yaml`, nodePool(1, 2));
  writeFileSync(`${folder}/pods.yml.gz`, gzipSync(podYaml("web", 1)));
  writeFileSync(`${folder}/values.yaml`, "replicas: 3\n");
  writeFileSync(`${folder}/README.md`, "Not a manifest");
  const expected = ["app/base/nodes.yaml", "app/pods.yml", "workloads.yaml", "scheduler.yaml", "steps.yaml"];

  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await expect(playground.tabs).toHaveText(expected);
  await expect(playground.region("Last action")).toContainText("no Kubernetes objects: app/values.yaml");

  await playground.example("One pod fits nowhere");
  await playground.button("Open").click();
  const chooser = page.waitForEvent("filechooser");
  await playground.button("Choose a folder").click();
  await (await chooser).setFiles(folder);
  await expect(playground.tabs).toHaveText(expected);
  await expect(playground.summary).toHaveText("1 placed");
});

test("a dropped file keeps what was edited, even under the same name", async ({ playground, page }) => {
  await playground.write(podYaml("typed", 1));
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "workloads.yaml"));
      return transfer;
    },
    podYaml("dropped", 1),
  );
  await playground.editor.dispatchEvent("drop", { dataTransfer });
  await expect(playground.tabs.last()).toHaveText("workloads-2.yaml");
  await expect(playground.summary).toHaveText("2 placed");
  await playground.show("workloads.yaml");
  await expect(playground.editor).toContainText("typed");
  await expect(playground.editor).not.toContainText("dropped");
});

test("a pasted dump becomes a file, and a large one stays out of the editor", async ({
  playground,
  page,
}) => {
  await paste(playground.editor, dump(1500));
  await expect(page.getByRole("heading", { name: "pasted.json is attached" })).toBeVisible();
  await expect(playground.summary).toHaveText("1,500 placed 1 Pending");

  await playground.example("One pod fits nowhere");
  await paste(page.locator("body"), dump(2));
  await expect(playground.editor).toContainText('"kind": "List"');
  await expect(playground.summary).toHaveText("3 placed");
});

test("a file that is cut off or too large is refused by name", async ({ playground, page }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/cut.gz`, gzipSync(dump(5)).subarray(0, 100));
  writeFileSync(`${outputDir}/huge.json`, "");
  truncateSync(`${outputDir}/huge.json`, 2 ** 30 + 1);
  await playground.button("Open").click();
  await page.locator("input[multiple]").setInputFiles([`${outputDir}/cut.gz`, `${outputDir}/huge.json`]);
  await expect(page.getByRole("alert")).toContainText(/cut\.gz .*cut off.*huge\.json .*more than 1024 MiB/);
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
});

test("a file that is not text gets a diagnostic", async ({ playground }) => {
  await playground.open({ "photo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]) });
  await expect(playground.diagnostics).toContainText("photo.png");
});

test("an attached dump is browsed, linked to, fixed, and kept through a reload", async ({
  playground,
  page,
}) => {
  await playground.run({ "dump.json": dump(1500) });
  await expect(playground.editor).toHaveCount(0);
  await page.getByRole("searchbox", { name: "Filter objects" }).fill("web-1499");
  await playground.region("Objects").getByRole("button", { name: "Pod shop/web-1499" }).click();
  const excerpt = playground.region("Text of the object");
  await expect(excerpt).toHaveText(/^\{\s*"apiVersion".*"web-1499".*"Running"\s*\}\s*\}\s*$/s);

  await playground
    .region("Filters")
    .getByRole("button", { name: /^dump.json:/ })
    .click();
  await expect(excerpt.locator(".marked")).toContainText('"cpu": "95"');

  await playground.button(/^Apply: Lower the cpu request/).click();
  await expect(playground.summary).toHaveText("1,501 placed");
  await expect(excerpt.locator(".marked")).toContainText('"cpu": 85');
  await playground.button("Dismiss").click();
  await playground.button("Undo edit").click();
  await expect(playground.summary).toHaveText("1,500 placed 1 Pending");

  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.reload();
  await expect(playground.summary).toHaveText("1,500 placed 1 Pending");
});
