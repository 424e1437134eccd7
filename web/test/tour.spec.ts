// A newcomer's first minute. It also runs in Firefox.

import { expect } from "@playwright/test";
import { test } from "./page";

test("a Pending pod is explained, fixed, drained away and still there after a reload", async ({
  playground,
  page,
}) => {
  await expect(playground.tabs).toHaveText(["nodes.yaml", "workloads.yaml", "scheduler.yaml", "steps.yaml"]);
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
  await expect(page.getByRole("list", { name: "Pending pods" })).toHaveText("report");
  await expect(playground.details).toContainText("Kubernetes says 0/3 nodes are available");

  await playground.button(/^Apply: .*[Tt]olerat/).click();
  await expect(playground.summary).toHaveText("3 placed");
  await expect(playground.editor).toContainText("tolerations");
  await expect(playground.node("gpu-0")).toContainText("report");

  await playground.act("gpu-0", "Drain");
  await expect(playground.editor).toContainText("drain: {node: gpu-0}");
  await expect(playground.summary).toHaveText("2 placed");

  await playground.show("Timeline");
  await expect(playground.region("Steps and events")).toContainText("Step 1");

  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.reload();
  await expect(playground.node("gpu-0")).toContainText("Cordoned");
  await playground.write("kind: [");
  await expect(page.getByText("Stale.")).toBeVisible();
});
