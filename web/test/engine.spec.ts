import { expect } from "@playwright/test";
import { CONFIGURATION, deployment, nodePool, podYaml, test, ZONES } from "./page";

test("5,000 nodes become a heat map that stays small and answers the keyboard", async ({
  playground,
  page,
}) => {
  await playground.run({
    "all.yaml": nodePool(5000, 4, ZONES) + deployment("web", 10_000, "500m") + podYaml("large", 9),
  });
  await expect(playground.summary).toHaveText("10,000 placed 1 Pending");
  await expect(playground.region("Filters")).toContainText("5,000 nodes: Insufficient cpu");
  expect(await page.locator("*").count()).toBeLessThan(2000);

  const map = page.getByRole("slider", { name: "Heat map of zone-b" });
  await map.press("ArrowRight");
  await expect(map).toHaveAttribute("aria-valuetext", /^pool-3: cpu \d+%, \d+ pods?$/);
  await map.press("Enter");
  await playground.button("Cordon").click();
  await expect(playground.details).toContainText(/pool-3\s*Cordoned/);

  await page.getByRole("searchbox", { name: "Find" }).fill("pool-4999");
  await playground.button("pool-4999").click();
  await expect(playground.details).toContainText("kubernetes.io/hostname=pool-4999");
  await playground.show("Timeline");
  await expect(playground.details).toContainText("Once step 1 had settled");
  expect(await page.locator("*").count()).toBeLessThan(4000);
});

test("a newer edit cancels a long run, and the editor works meanwhile", async ({ playground, page }) => {
  await playground.write(
    `${CONFIGURATION}percentageOfNodesToScore: 100\n---\n${nodePool(5000, 64) + deployment("web", 100_000, "1m")}`,
  );
  await expect(page.getByText(/Tried [\d,]+ of 100,000 pods/)).toBeAttached();
  await playground.write(podYaml("only", 1));
  await playground.settled();
  await expect(playground.summary).toHaveText("1 placed");

  // A run that was still going would report progress in each turn of the worker's timers.
  const reports = await page.workers()[0]?.evaluate(async () => {
    let count = 0;
    MessagePort.prototype.postMessage = () => count++;
    for (let turn = 0; turn < 5; turn++) await new Promise((resume) => setTimeout(resume, 10));
    return count;
  });
  expect(reports).toBe(0);
});

const UNREAD = `---\napiVersion: v1\nkind: Secret\nmetadata: {name: s}\nfiller: [${"{a: b}, ".repeat(1000)}]\n`;

test("a slow read of YAML shows how far it has come", async ({ playground, page }) => {
  await playground.button("Open").click();
  const buffer = Buffer.from(nodePool(1, 4) + podYaml("only", 1) + UNREAD.repeat(900));
  await page.locator("input[multiple]").setInputFiles({ name: "all.yaml", mimeType: "text/plain", buffer });
  await expect(page.getByRole("progressbar", { name: "JSON is far faster" })).toHaveAttribute(
    "value",
    /^\d{6,}$/,
  );
  await expect(playground.summary).toHaveText("1 placed");
});

test("a slow read is stopped when its file is removed", async ({ playground, page }) => {
  await expect(playground.summary).toContainText("placed");
  const ended = page.workers()[0]?.waitForEvent("close");
  await playground.button("Open").click();
  const buffer = Buffer.from(nodePool(1, 4) + UNREAD.repeat(3000));
  await page.locator("input[multiple]").setInputFiles({ name: "all.yaml", mimeType: "text/plain", buffer });
  await expect(page.getByRole("progressbar", { name: "JSON is far faster" })).toBeVisible();
  await playground.fileAction("Remove");
  await ended;
  await expect(playground.summary).toHaveText("0 placed");
});

test("a long question is stopped when nobody waits for it", async ({ playground, page }) => {
  await playground.run({ "all.yaml": nodePool(5000, 4) + deployment("web", 10_000, "500m") });
  await playground.show("Resilience");
  await expect(page.getByRole("progressbar", { name: "Failing each in turn" })).toHaveAttribute(
    "max",
    "5000",
  );
  const ended = page.workers().at(-1)?.waitForEvent("close");
  await playground.show("Cluster");
  await ended;
  expect(page.workers()).toHaveLength(1);
});

test("a worker that crashes is replaced", async ({ playground, page }) => {
  playground.expectedFault = /on purpose/;
  await expect(playground.button(/^Apply: /).first()).toBeEnabled();
  const replaced = page.waitForEvent("worker");
  await page.workers()[0]?.evaluate(() => {
    setTimeout(() => {
      throw new Error("crashed on purpose");
    }, 50);
  });
  await replaced;
  await playground.pod("api").click();
  await expect(playground.details).toContainText(/api\s*Scheduled/);
  await expect(page.getByRole("alert")).toBeHidden();
});

test.describe(() => {
  test.use({ serviceWorkers: "block" });

  test("a module that fails to load is reported, and can be tried again", async ({
    playground,
    page,
    context,
  }) => {
    playground.expectedFault = /Failed to load .*\.wasm|module could not be loaded/;
    await context.route("**/*.wasm", (route) => route.abort());
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("the WebAssembly module could not be loaded");
    await context.unrouteAll();
    await playground.button("Try again").click();
    await expect(playground.summary).toContainText("placed");
    await expect(page.getByRole("alert")).toBeHidden();
  });

  test("so is the rest of the module, once something needs it", async ({ playground, page, context }) => {
    playground.expectedFault = /Failed to load .*\.wasm|module could not be loaded/;
    await context.route("**/rest-*.wasm", (route) => route.abort());
    await page.reload();
    await expect(playground.summary).toContainText("placed");
    await playground.show("Resilience");
    await expect(playground.region("Result")).toContainText(
      "a part of the WebAssembly module could not be loaded. Check your connection.",
    );
    await context.unrouteAll();
    await playground.show("Cluster");
    await expect(playground.button(/^Apply: /).first()).toBeEnabled();
  });
});
