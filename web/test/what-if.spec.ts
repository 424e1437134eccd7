import { expect } from "@playwright/test";
import { deployment, nodePool, podYaml, test, ZONES } from "./page";

test("a run is compared with a pinned one", async ({ playground }) => {
  await playground.show("Compare");
  await playground.button("Pin this run").click();
  await expect(playground.region("Comparison")).toContainText("No change for any of 3 pods");
  await playground.write((await playground.text()).replace("cpu: 2,", "cpu: 1,"));
  await expect(playground.region("Changes").getByRole("row", { name: "report" })).toContainText(
    /Newly fits\s*Unschedulable\s*general-/,
  );
});

test("a comparison between releases names the behaviour behind each change", async ({ playground, page }) => {
  const pinned = (name: string, node: string, requests: string) =>
    podYaml(name, requests, `  nodeName: ${node}\nstatus: {phase: Running}`);
  await playground.run({
    "all.yaml":
      nodePool(2, 4) +
      pinned("cpu", "pool-0", "1500m, memory: 1Mi") +
      pinned("both", "pool-1", "500m, memory: 1Gi") +
      podYaml("new", "100m, memory: 2Gi"),
  });
  await playground.show("Compare");
  await page.getByRole("combobox", { name: "Compare with" }).selectOption("1.36");
  await expect(playground.region("Changes").getByRole("row", { name: "new" })).toContainText(
    /Moved.*balance-scores-change: /,
  );
});

test("capacity counts replicas and nodes, and resilience the cost of each loss", async ({
  playground,
  page,
}) => {
  await playground.run({ "all.yaml": nodePool(3, 4, ZONES) + deployment("web", 6, 1) });
  await playground.show("Capacity");
  await expect(playground.region("Room for replicas").getByRole("cell")).toHaveText([
    "6",
    "6",
    /Insufficient cpu/,
  ]);
  await page.getByRole("combobox", { name: "to place" }).selectOption("deployment/web");
  await page.getByRole("spinbutton", { name: "with replicas" }).fill("20");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Add 2 nodes to place 8 of 8 waiting pods.")).toBeVisible();

  await playground.show("Resilience");
  const losses = playground.region("Each loss").getByRole("row");
  await expect(losses).toHaveText([/Lost/, /zone-a.*2 pods down/, /zone-b.*Recovers/]);
  await page.getByRole("combobox", { name: "Lose each" }).selectOption("node");
  await expect(page.getByText("Every pod runs again after any one loss.")).toBeVisible();
  await playground.button("Fail pool-1").click();
  await expect(playground.node("pool-1")).toContainText("Failed");
});
