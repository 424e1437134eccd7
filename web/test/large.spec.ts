// A cluster of a real size is readable.

import { expect } from "@playwright/test";
import { deployment, inputs, nodePool, podYaml, test } from "./page";

test("Pending pods are grouped by workload and cause, and each can be reached", async ({
  playground,
  page,
}) => {
  await playground.run({
    "all.yaml":
      nodePool(2, 1) +
      podYaml("picky", 0, "  nodeSelector: {disk: ssd}") +
      podYaml("fussy", 0, "  nodeSelector: {disk: ssd}") +
      podYaml("gated", 0, "  schedulingGates: [{name: example.com/wait}]") +
      deployment("web", 300, 2),
  });
  const groups = page.getByRole("list", { name: "Why pods wait" }).locator("> li");
  await expect(groups).toHaveText([
    /^300 of deployment\/web.*297 more0\/2 nodes are available: 2 Insufficient cpu\.$/,
    /^pickyfussy0\/2 nodes are available: 2 node\(s\) didn't match Pod's node affinity/,
    /^gated.*gates/,
  ]);
  await expect(groups.last()).toBeInViewport();
  const pods = groups.first().getByRole("listitem");
  for (const rest of [297, 250, 100]) await playground.button(`${rest} more`).click();
  await expect(pods).toHaveCount(300);
  const last = pods.last().getByRole("button");
  await last.click();
  await expect(playground.details.getByRole("heading").first()).toContainText(
    (await last.innerText()).slice(-5),
  );
});

test("a pod's filters are grouped by reason, with the one that matters first", async ({ playground }) => {
  await playground.run(inputs("thousand-nodes.yaml"));
  const filters = playground.region("Filters");
  await expect(filters.getByRole("row", { name: /^\d+ nodes:/ })).toHaveText([
    /^200 nodes: Insufficient cpu/,
    /^650 nodes: node\(s\) didn't match/,
    /^150 nodes: .*didn't match.*Insufficient cpu/,
  ]);
  await filters.getByRole("button", { name: "Show more" }).first().click();
  await expect(filters.getByRole("rowheader").nth(19)).toHaveText(/^batch-/);

  await playground.show("Timeline");
  await playground.page.getByRole("slider", { name: "Moment" }).press("End");
  await expect(playground.details).toContainText("FailedScheduling");
  await expect(filters.getByRole("row").nth(1)).toHaveText(/^200 nodes: Insufficient cpu/);
});

test("the heat map averages over the nodes with the resource, and tells nearly full from full", async ({
  playground,
  page,
}) => {
  await playground.run(inputs("thousand-nodes.yaml"));
  await page.getByRole("combobox", { name: "Group by" }).selectOption("schedlab/pool");
  const map = (pool: string) => page.getByRole("slider", { name: `Heat map of ${pool}` });
  const colourOf = (pool: string) =>
    map(pool).evaluate((canvas: HTMLCanvasElement) =>
      String(canvas.getContext("2d")?.getImageData(3, 3, 1, 1).data),
    );
  await expect(map("cache")).toHaveAttribute("aria-valuetext", "cpu 85% on average, 0 full");
  await expect(map("batch")).toHaveAttribute("aria-valuetext", "cpu 100% on average, 200 full");
  await expect.poll(() => colourOf("batch")).toBe("180,35,44,255");
  expect(await colourOf("cache")).toBe("21,42,99,255");

  await page.getByRole("combobox", { name: "Requested" }).selectOption("nvidia.com/gpu");
  await expect(map("cache")).toHaveAttribute("aria-valuetext", "No node has nvidia.com/gpu");
  await page.getByRole("combobox", { name: "Group by" }).selectOption("nothing");
  await expect(map("the nodes")).toHaveAttribute(
    "aria-valuetext",
    "nvidia.com/gpu 100% on average over 50 nodes, 50 full",
  );
});

test("Find takes any letter case and kind/name, and scrolls to its match", async ({ playground, page }) => {
  await playground.run(inputs("thousand-nodes.yaml"));
  const find = page.getByRole("searchbox", { name: "Find" });
  const matches = page.getByRole("list", { name: "Matches" }).getByRole("button");
  for (const [query, names] of Object.entries({
    Needle: ["needle"],
    "deploy/Redis": ["data/deployment/redis"],
    "pod/needle": ["needle"],
    "data/deployment/redis": ["data/deployment/redis"],
    "default/po/needle": ["needle"],
    "node/needle": [],
    "Node/gpu-49": ["gpu-49"],
  })) {
    await find.fill(query);
    await expect(matches, query).toHaveText(names);
  }

  const map = playground.region("Nodes and pods");
  await map.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await find.fill("general-1");
  await expect(matches.first()).toHaveText("general-1");
  await expect(matches.first()).toBeInViewport();
  await map.evaluate((element) => element.scrollTo(0, 0));
  await find.fill("gpu-7");
  await find.press("Enter");
  await expect(playground.details.getByRole("heading", { name: "gpu-7" })).toBeVisible();
  await expect(page.locator(".ringed")).toBeInViewport();
});

test("Find scrolls to a card, and to a pod on it", async ({ playground, page }) => {
  await playground.run({ "all.yaml": nodePool(60, 4) + podYaml("far", 1, "  nodeName: pool-59") });
  for (const [name, mark] of [
    ["pool-40", playground.node("pool-40")],
    ["far", playground.pod("far")],
  ] as const) {
    await expect(mark).not.toBeInViewport();
    await page.getByRole("searchbox", { name: "Find" }).fill(name);
    await page.getByRole("list", { name: "Matches" }).getByRole("button", { name }).click();
    await expect(mark).toBeInViewport();
  }
});

for (const width of [1440, 360]) {
  test(`long names are not cut at ${width} px`, async ({ playground, page }) => {
    await page.setViewportSize({ width, height: 900 });
    await playground.drop(inputs("long-names.yaml"));
    await expect(playground.summary).toHaveText("9 placed");
    const names = page.locator(".score-node .name, .card-name, .chip span");
    await expect(playground.region("Scores")).toContainText("gke-prod-default-pool-7f3a9c1e-5");
    const cut = await names.evaluateAll(
      (all) => all.filter((one) => one.scrollWidth > one.clientWidth).length,
    );
    expect(cut).toBe(0);
  });
}
