import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { EXPERIMENT, figures, openExperiment, played } from "./lab";
import { linkOf, nodePool, test, visit } from "./page";

const SHELF = new URL("../../examples/policies/", import.meta.url);
const WAITS = ["18m00s", "11m00s better"];

test("the policies stand side by side, follow an edit, and come back by a link", async ({
  playground,
  browser,
}) => {
  await openExperiment(playground);
  await expect(figures(playground, "Longest wait")).toHaveText(WAITS);
  await expect(playground.page.getByRole("list", { name: "Verdicts" })).toContainText(
    "shortest against default: better in",
  );
  await expect(figures(playground, "p99 wait")).toHaveCount(0);
  await playground.button(/^Show all \d+ outcomes/).click();
  await expect(figures(playground, "p99 wait")).toHaveCount(2);

  for (const hideNames of [false, true]) {
    const visitor = await visit(browser, await linkOf(playground, { hideNames }));
    await expect(figures(visitor, "Longest wait")).toHaveText(WAITS);
    await visitor.page.close();
  }

  const canvas = await playground.page.locator(".plot canvas").first().elementHandle();
  await playground.write(EXPERIMENT.replace("count: 1", "count: 3"));
  await expect(figures(playground, "Longest wait")).toHaveText(["0s", "0s"]);
  expect(await canvas?.evaluate((one) => one.isConnected), "the plot stayed through the edit").toBe(true);
});

test("a spike, a key and a slow pod each lead to their moment, which offers no edits", async ({
  playground,
  page,
}) => {
  await openExperiment(playground);
  const moment = playground.region("A moment of the lab");
  const plot = page.getByRole("slider", { name: "Most pods waiting" });

  // Just after 15m, one pod waits under default and none under shortest.
  const area = plot.locator(".u-over");
  const { width = 0, height = 0 } = (await area.boundingBox()) ?? {};
  await area.click({ position: { x: 0.26 * width, y: 0.5 * height } });
  await expect(moment.getByRole("heading").first()).toContainText("The lab at 15m");
  await expect(playground.summary).toHaveText("1 placed 1 Pending");
  await moment.getByRole("combobox", { name: "under" }).selectOption("shortest");
  await expect(playground.summary).toHaveText("1 placed");
  await playground.button("Back to the results").click();

  await page.mouse.move(0, 0);
  for (const key of ["Home", "PageUp"]) await plot.press(key);
  await expect(plot).toHaveAttribute("aria-valuetext", "4m 10s to 4m 35s: default 2; shortest 2");
  await plot.press("Enter");
  await expect(playground.summary).toHaveText("1 placed 2 Pending");
  await page.keyboard.press("Enter");
  await expect(plot).toBeFocused();

  await playground.region("Pods that waited longest").getByRole("button", { name: "jobs-3" }).first().click();
  await expect(playground.details).toContainText(/^jobs-3.*Insufficient cpu/);
  await expect(playground.region("Expressions")).toContainText(/Shortest queueSort.*pod\.duration.*600s/);
  await expect(playground.region("Fixes")).toHaveCount(0);
  await playground.details.getByRole("button", { name: "load/jobs" }).click();
  await expect(playground.region("Pods by node").getByRole("rowheader")).toHaveText(["Pending", "pool-0"]);
  await playground.node("pool-0").getByRole("button", { name: "pool-0", exact: true }).click();
  await expect(playground.region("Pods on the node").getByRole("rowheader")).toHaveCount(1);
  await expect(moment.getByRole("button", { name: /Actions on|Drain|autoscaler/ })).toHaveCount(0);

  await playground.write(EXPERIMENT.replace("count: 1", "count: 3"));
  await expect(playground.node("pool-2")).toBeVisible();
  await playground.show("Cluster");
  await expect(playground.summary).toHaveText("0 placed");
  await expect(playground.button("Actions on pool-0")).toBeVisible();
});

test("an error that only the lab finds is listed and underlined, in any view", async ({
  playground,
  page,
}) => {
  await openExperiment(playground);
  const underlined = page.locator(".cm-lintRange-error");
  await playground.write(EXPERIMENT.replace("seeds: 2", "seeds: 0"));
  await expect(playground.diagnostics).toContainText(/must be from 1 to.*lab\.yaml:8/);
  await expect(underlined).toHaveText(["0"]);
  await expect(playground.region("Result").getByRole("note")).toContainText("Stale");
  await expect(figures(playground, "Longest wait")).toHaveText(WAITS);

  await playground.show("Cluster");
  await playground.write(EXPERIMENT.replace("policies:", "polices:"));
  await expect(underlined).toHaveText(["polices"]);
  await playground.write(EXPERIMENT);
  await expect(playground.diagnostics).toBeHidden();
  await playground.button("Play it in the Lab").click();
  await played(playground);
  await expect(playground.region("Result").getByRole("note")).toHaveCount(0);
});

test("a long experiment comes in as it is played, gives way to an edit, and can be cancelled", async ({
  playground,
  page,
}) => {
  const load = (length: string) => `${nodePool(20, 8)}---
{apiVersion: schedlab/v1, kind: Experiment, seeds: 50}
---
{apiVersion: schedlab/v1, kind: Load, metadata: {name: a}, rate: 400/h, length: ${length}, duration: 20m, requests: {cpu: 1}}`;
  await playground.open({ "long.yaml": load("10d") });
  await expect(page.getByRole("slider", { name: "Most pods waiting" })).toBeVisible();
  await playground.button("Cancel").click();
  await expect(playground.region("Experiment").getByRole("status")).toHaveText(
    /^Cancelled at \d+%, after \d+ of 50 runs/,
  );
  await expect(page.getByRole("slider", { name: "Most pods waiting" })).toBeVisible();
  await playground.button("Play again").click();
  await expect(playground.button("Cancel")).toBeVisible();
  await playground.write(load("1m"));
  await played(playground);
  await expect(playground.region("Experiment")).toContainText("1m of load, 50 seeds");
});

test("each policy of the shelf plays to its end without an error", async ({ playground, page }) => {
  test.slow();
  const titles = readdirSync(SHELF).map((name) =>
    String(/^# (.*)/.exec(readFileSync(new URL(name, SHELF), "utf8"))?.[1]),
  );
  await playground.show("Lab");
  const cards = page.getByRole("list", { name: "Policies" }).getByRole("listitem");
  await expect(cards).toHaveText(titles.map((title) => new RegExp(`^${title}Wins: \\w.+Loses: \\w.+`)));
  for (const [i, title] of titles.entries()) {
    if (i > 0) await playground.button("Examples").click();
    await playground.button(title).click();
    await expect(playground.title).toHaveValue(title);
    await played(playground);
    await expect(page.getByRole("list", { name: "Verdicts" }), title).toContainText("against");
    await expect(playground.region("Result").getByRole("alert"), title).toHaveCount(0);
    await expect(playground.diagnostics.getByRole("img", { name: "error" }), title).toHaveCount(0);
  }
  await page.reload();
  await expect(playground.title).toHaveValue(String(titles.at(-1)));
  await expect(playground.region("Experiment")).toBeVisible();
});

test("a policy's name is only ever text", async ({ playground, page }) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  await openExperiment(playground, EXPERIMENT.replace("name: shortest", `name: "${markup}"`));
  await expect(page.getByRole("figure", { name: "Waiting times" })).toContainText(markup);
  await playground.button(`Worst moment of ${markup}`).click();
  await expect(playground.summary).toHaveText("1 placed 2 Pending");
  await expect(page.locator("img[src=x], body b")).toHaveCount(0);
});

test("the guide leads from an idea to a plot and a link", async ({ playground, page, browser }) => {
  const guide = readFileSync(new URL("../../docs/guides/try-a-policy.md", import.meta.url), "utf8");
  const [nodes = "", loads = "", rule = "", sweep = ""] = [...guide.matchAll(/^```yaml\n(.*?)^```/gms)].map(
    ([, block]) => block,
  );
  async function paste(file: string, text: string) {
    await playground.show(file);
    await playground.write(text);
  }
  await playground.button("Drafts").click();
  await playground.button("New draft").click();
  await paste("nodes.yaml", nodes);
  await paste("workloads.yaml", loads);
  await playground.button("Play it in the Lab").click();
  await played(playground);
  await expect(figures(playground, "Median wait of load=small")).toHaveText(["0s"]);
  await expect(figures(playground, "Median wait of load=big")).toHaveText([/^\d+[hm]/]);

  await paste("scheduler.yaml", rule);
  await expect(page.getByRole("list", { name: "Verdicts" })).toContainText(
    "fullest against default: better in mean wait",
  );
  await expect(playground.diagnostics).toBeHidden();

  await playground.button("Worst moment of default").click();
  await expect(page.getByRole("list", { name: "Why pods wait" })).toContainText(/big.*Insufficient cpu/);
  await page.getByRole("combobox", { name: "under" }).selectOption("fullest");
  await playground
    .region("Nodes and pods")
    .getByRole("button", { name: /default\/small-/ })
    .first()
    .click();
  const values = playground.region("Expressions");
  await expect(values.getByRole("columnheader")).toHaveText([
    "Node",
    "Value",
    "node.requested.cpu",
    "node.allocatable.cpu",
  ]);
  const [value, requested, allocatable] = (
    await values.getByRole("row").nth(1).getByRole("cell").allTextContents()
  ).map(Number);
  expect([value, allocatable]).toEqual([Math.floor((100 * Number(requested)) / 8000), 8000]);
  await playground.button("Back to the results").click();
  await playground.region("Pods that waited longest").getByRole("button", { name: /^big-/ }).first().click();
  await expect(playground.details).toContainText("Insufficient cpu");
  await playground.button("Back to the results").click();

  await playground.append(sweep);
  await expect(figures(playground, "Mean wait")).toHaveCount(6);
  await played(playground);
  await page.getByRole("radio", { name: "8" }).check();
  await expect(playground.button("Worst moment of default, 8")).toBeVisible();

  const visitor = await visit(browser, await linkOf(playground));
  await played(visitor);
  expect(await visitor.region("Outcomes").textContent()).toBe(
    await playground.region("Outcomes").textContent(),
  );
});
