import { expect } from "@playwright/test";
import { nodePool, podYaml, test } from "./page";

const manyPods = (count: number) =>
  Array.from({ length: count }, (_, i) => podYaml(`web-${i}`, "1m")).join("");

test("opened files replace the example and run together", async ({ playground, page }) => {
  await playground.open({ "nodes.yaml": nodePool(1, 2), "pods.yaml": podYaml("web", 1) });
  await expect(playground.tabs).toHaveText(["nodes.yaml", "pods.yaml"]);
  await expect(playground.editor).toContainText("name: web");
  await expect(playground.pod("web").getByRole("button")).toHaveText(/pool-0\s*Scheduled/);

  await page.getByRole("button", { name: "Close nodes.yaml" }).click();
  await expect(playground.summary).toHaveText("0 of 1 pod scheduled");
});

test("a dropped file keeps what was edited, even under the same name", async ({ playground, page }) => {
  await playground.write(nodePool(1, 2));
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "pending-pod.yaml"));
      return transfer;
    },
    podYaml("dropped", 1),
  );
  await playground.editor.dispatchEvent("drop", { dataTransfer });
  await expect(playground.tabs).toHaveText(["pending-pod.yaml", "pending-pod-2.yaml"]);
  await expect(playground.summary).toHaveText("1 of 1 pod scheduled");
  await playground.tabs.first().click();
  await expect(playground.editor).toContainText("NodePool");
  await expect(playground.editor).not.toContainText("dropped");
});

test("a file that is not text gets a diagnostic", async ({ playground }) => {
  await playground.open({ "photo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]) });
  await expect(playground.diagnostics).toContainText(/error.*photo\.png/);
});

test("a large file is attached, and long lists are capped", async ({ playground, page }) => {
  await playground.open({ "big.yaml": nodePool(60, 4) + manyPods(5000) });
  await expect(page.getByRole("heading", { name: "big.yaml is attached" })).toBeVisible();
  await expect(playground.editor).toHaveCount(0);
  await expect(playground.summary).toHaveText("5,000 of 5,000 pods scheduled");

  await expect(playground.pods).toHaveCount(50);
  await page.getByRole("button", { name: "Show more pods" }).click();
  await expect(playground.pods).toHaveCount(100);
  await expect(page.getByText("20 of 60 nodes")).toBeVisible();
  await page.getByRole("searchbox").fill("web-4999");
  await expect(playground.pods).toHaveText([/web-4999/]);
});

test("a long run shows progress, and a change cancels it", async ({ playground, page }) => {
  const scoreAllNodes = `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
percentageOfNodesToScore: 100
---
`;
  await playground.write(scoreAllNodes + nodePool(5000, 64) + podYaml("only", 1));
  await expect(playground.summary).toHaveText("1 of 1 pod scheduled");

  // Within the page, so that the change follows the first report of progress at once.
  const closed = page.waitForFunction(() => {
    if (!/Tried [\d,]+ of 20,001 pods/.test(document.body.textContent)) return false;
    document.querySelector<HTMLElement>('[aria-label="Close big.yaml"]')?.click();
    return true;
  });
  await playground.open({ "big.yaml": manyPods(20_000) });
  await closed;
  await expect(page.getByRole("region", { name: "Result" })).toHaveAttribute("aria-busy", "false");
  await expect(playground.summary).toHaveText("1 of 1 pod scheduled");

  // A run that was still going would report progress in each turn of the worker's timers.
  const reports = await page.workers()[0]?.evaluate(async () => {
    let count = 0;
    MessagePort.prototype.postMessage = () => count++;
    for (let turn = 0; turn < 5; turn++) await new Promise((resume) => setTimeout(resume, 10));
    return count;
  });
  expect(reports).toBe(0);
});
