import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { nodePool, podYaml, test } from "./page";

test("opens on an example with one Pending pod, explained", async ({ playground, page }) => {
  await expect(playground.tabs).toHaveText(["pending-pod.yaml"]);
  const pending = playground.pods.filter({ hasText: "Unschedulable" });
  await expect(pending).toHaveCount(1);
  await expect(pending).toContainText("nodes are available");
  await expect(page.getByRole("list", { name: "Nodes" })).toContainText("Filtered");
});

test("every example runs", async ({ playground, page }) => {
  const names = readdirSync(new URL("../../fixtures/examples", import.meta.url));
  for (const name of names.filter((name) => name.endsWith(".yaml"))) {
    await page.getByRole("combobox", { name: "Example" }).selectOption(name);
    await expect(playground.tabs).toHaveText([name]);
    await expect(page.getByRole("region", { name: "Result" })).toHaveAttribute("aria-busy", "false");
    await expect(playground.summary).toContainText("scheduled");
  }
});

test("the kubelet's refusal shows beside the status", async ({ playground }) => {
  await playground.write(nodePool(1, 2) + podYaml("pinned", 3, "  nodeName: pool-0"));
  await expect(playground.pod("pinned").getByRole("button")).toHaveText(/Scheduled\s*OutOfcpu/);
  await expect(playground.pod("pinned")).toContainText("The kubelet refused it.");
});

test("placements and reasons follow edits", async ({ playground }) => {
  await playground.write(nodePool(2, 2) + podYaml("web", 3));
  await expect(playground.pod("web")).toContainText("0/2 nodes are available: 2 Insufficient cpu.");
  await expect(playground.node("pool-1")).toContainText(
    /Filtered.*Insufficient cpu.*NodeResourcesFit.*needs 3/,
  );

  await playground.write(
    nodePool(2, 4) + podYaml("web", 3, "  nodeSelector: {kubernetes.io/hostname: pool-1}"),
  );
  await expect(playground.pod("web").getByRole("button")).toHaveText(/pool-1\s*Scheduled/);
  await expect(playground.node("pool-0")).toContainText("didn't match Pod's node affinity/selector");
  await expect(playground.node("pool-1")).toContainText("Scoring did not run");
});

test("a pod chosen by keyboard shows its scores", async ({ playground }) => {
  await playground.write(nodePool(2, 4) + podYaml("first", 1) + podYaml("second", 1));
  await expect(playground.pod("first")).toContainText("tie among 2 nodes: pool-0, pool-1");
  await playground.pod("second").getByRole("button").press("Enter");
  const taints = playground.pod("second").getByRole("row", { name: "TaintToleration" });
  await expect(taints.getByRole("cell")).toHaveText(["0", "100", "300"]);
});

test("a preemptor and its victim name each other", async ({ playground }) => {
  await playground.write(
    nodePool(1, 2) +
      podYaml("batch", 2, "  nodeName: pool-0\nstatus: {phase: Running}") +
      podYaml("urgent", 2, "  priorityClassName: system-cluster-critical"),
  );
  await expect(playground.pod("urgent")).toContainText("Preempted default/batch");
  await expect(playground.pod("batch")).toContainText(
    "The scheduler removed it to make room for default/urgent",
  );
});

test("bad input is underlined and listed, and the list leads to it", async ({ playground, page }) => {
  // The emoji is one column to the core and two to the editor.
  await playground.write(nodePool(1, 2) + podYaml("web", "lots").replace("image: app", 'image: "😀"'));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("cpu");
  await expect(playground.summary).toContainText("1 error");

  await playground.diagnostics.getByRole("button", { name: "pending-pod.yaml:11:63" }).click();
  await expect(playground.editor).toBeFocused();
  for (const _ of "cpu: lots") await page.keyboard.press("Delete");
  await page.keyboard.type("cpu: 1");
  await expect(playground.summary).toHaveText("1 of 1 pod scheduled");
  await expect(playground.diagnostics).toBeHidden();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("markup in the input is shown as text", async ({ playground, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await playground.write(nodePool(1, 2) + podYaml(`"${markup}"`, 1));
  await expect(playground.diagnostics).toContainText(markup);
  await expect(playground.pods).toContainText(markup);
  await expect(page.locator("main img[src=x]")).toHaveCount(0);
});

test("an example replaces edits only when that is confirmed", async ({ playground, page }) => {
  await playground.open({ "mine.yaml": nodePool(1, 2) });
  await expect(playground.tabs).toHaveText(["mine.yaml"]);
  await playground.write("# my work");
  const picker = page.getByRole("combobox", { name: "Example" });

  page.once("dialog", (dialog) => dialog.dismiss());
  await picker.selectOption("pending-pod.yaml");
  await expect(playground.editor).toHaveText("# my work");

  page.once("dialog", (dialog) => dialog.accept());
  await picker.selectOption("pending-pod.yaml");
  await expect(playground.tabs).toHaveText(["pending-pod.yaml"]);
});
