import { expect, type Page } from "@playwright/test";
import { nodePool, Playground, podYaml, SCENARIO, test } from "./page";

/** It fits only while the requests of the pod as a whole are ignored. */
const FILES = { "all.yaml": nodePool(1, 4) + podYaml("large", 1, "  resources: {requests: {cpu: 9}}") };
const GATE = "PodLevelResources";

async function turn(page: Page, gate: string) {
  await page.getByRole("button", { name: /^Feature gates/ }).click();
  const control = page.getByRole("switch", { name: gate, exact: true });
  const checked = await control.isChecked();
  await control.click();
  await expect(control).toBeChecked({ checked: !checked });
  await page.keyboard.press("Escape");
}

test("a gate is written into the Scenario, and lasts in a draft and a link", async ({
  playground,
  page,
  browser,
}) => {
  await playground.run(FILES);
  await expect(playground.summary).toHaveText("0 placed 1 Pending");
  await turn(page, GATE);
  await expect(playground.summary).toHaveText("1 placed");
  expect(await playground.text()).toMatch(/featureGates:\s+\{?PodLevelResources: false/);

  await playground.saved();
  await page.reload();
  await expect(playground.summary).toHaveText("1 placed");
  await playground.button("Share").click();
  const visitor = new Playground(await browser.newPage());
  await visitor.page.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(visitor.summary).toHaveText("1 placed");
  await expect(visitor.button("Feature gates (1)")).toBeVisible();
  await visitor.page.close();

  await page.keyboard.press("Escape");
  await turn(page, GATE);
  await expect(playground.summary).toHaveText("0 placed 1 Pending");
  expect(await playground.text()).not.toContain("featureGates");
});

test("the gates that a shared file gives besides its text are written there", async ({
  playground,
  page,
}) => {
  const text = `${FILES["all.yaml"]}---\n${SCENARIO}featureGates: {DRADeviceTaints: true}\n`;
  await playground.drop({
    "shared.json": JSON.stringify({
      apiVersion: "schedlab/v1",
      kind: "SharedScenario",
      kubernetes: "1.34",
      seed: 1,
      featureGates: { [GATE]: false },
      files: [{ name: "all.yaml", text }],
    }),
  });
  await expect(playground.summary).toHaveText("1 placed");
  await expect(playground.button("Feature gates (2)")).toBeVisible();
  await turn(page, GATE);
  await expect(playground.summary).toHaveText("0 placed 1 Pending");
  expect(await playground.text()).toContain("featureGates: {DRADeviceTaints: true}");
});

test("a gate takes along those that it needs, and goes with a release that lacks it", async ({
  playground,
  page,
}) => {
  const release = page.getByRole("combobox", { name: "Kubernetes" });
  await release.selectOption("1.35");
  await expect(release).toHaveValue("1.35");
  await playground.settled();
  await turn(page, "DRADeviceTaintRules");
  await expect(playground.editor).toContainText("DRADeviceTaints: true");
  await release.selectOption("1.31");
  await expect(playground.toast).toContainText("Chose Kubernetes 1.31, in which");
  await expect(playground.editor).not.toContainText("DRADeviceTaints");
  await playground.settled();
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
});

test("Compare switches a gate, and leaves out one that the other release lacks", async ({
  playground,
  page,
}) => {
  await playground.run({ ...FILES, "plan.yaml": `${SCENARIO}featureGates: {DRADeviceTaints: true}\n` });
  await playground.show("Compare");
  const other = page.getByRole("combobox", { name: "Compare with" });
  const row = playground.region("Changes").getByRole("row", { name: "large" });
  await other.selectOption(`${GATE} off`);
  await expect(row).toContainText(/Newly fits.*pod-level-resources \(PodLevelResources\)/);
  await other.selectOption("1.31");
  await expect(playground.region("Comparison")).toContainText("1.31 runs without DRADeviceTaints");
  await expect(playground.region("Changes").getByRole("columnheader", { name: "1.31" })).toBeVisible();
  await expect(row).toContainText("Newly fits");
});

test("a release that nothing has checked is offered as such", async ({ playground, page }) => {
  await playground.show("Compare");
  const groups = page.locator('optgroup[label="No real scheduler has checked it yet"]');
  await expect(groups.getByRole("option")).toHaveText(["1.37", "Kubernetes 1.37"]);
  await page.getByRole("combobox", { name: "Kubernetes" }).selectOption("1.37");
  await expect(playground.diagnostics).toContainText(/no real scheduler has checked/i);
});
