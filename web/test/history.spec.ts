// Whatever changes a draft can be taken back.

import { expect, type Page } from "@playwright/test";
import { inputs, nodePool, podYaml, test } from "./page";

const strategy = (page: Page) => page.getByRole("combobox", { name: "Scoring strategy" });

test("a removed file comes back after typing in another, which keeps what was typed", async ({
  playground,
}) => {
  await playground.show("nodes.yaml");
  await playground.fileAction("Remove");
  await expect(playground.summary).toHaveText("0 placed 3 Pending");
  await playground.append("# typed");
  await playground.button("Undo").click();
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
  await expect(playground.tabs.first()).toHaveText("nodes.yaml");
  await expect(playground.editor).toContainText("# typed");
});

test("one history has typing and every action, and lasts through a visit to another draft", async ({
  playground,
  page,
}) => {
  const tabs = await playground.tabs.allTextContents();
  await expect(playground.editor).toContainText("name: report");
  const text = await playground.text();
  await playground.drop({ "more.yaml": podYaml("more", "100m") });
  await expect(playground.title).toHaveValue("more.yaml");
  await playground.example("One pod fits nowhere");

  await playground.append("# typed");
  await playground.drop({ "more.yaml": podYaml("more", "100m") });
  await expect(playground.toast).toContainText("Added more.yaml");
  await playground.act("general-0", "Cordon");
  await expect(playground.editor).toContainText("cordon");
  await playground.show("nodes.yaml");
  await playground.fileAction("Remove");
  await playground.append("# typed again");
  await playground.example("An urgent pod makes room");
  await playground.button("Drafts").click();
  await playground.button(/^One pod fits nowhere/).click();

  await playground.editor.focus();
  for (let i = 0; i < 5; i++) await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.button("Undo edit")).toBeDisabled();
  await expect(playground.tabs).toHaveText(tabs);
  expect(await playground.text()).toBe(text);
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
  for (let i = 0; i < 3; i++) await playground.button("Redo edit").click();
  await expect(playground.node("general-0")).toContainText("Cordoned");
  await expect(playground.tabs.last()).toHaveText("more.yaml");
});

test("a control is undone after typing in the same file", async ({ playground, page }) => {
  await expect(playground.editor).toContainText("name: report");
  const text = await playground.text();
  await playground.button(/^Apply: .*[Tt]olerat/).click();
  await expect(playground.summary).toHaveText("3 placed");
  await playground.editor.press("ControlOrMeta+Home");
  await page.keyboard.insertText("# above\n");
  await playground.append("# below");
  await playground.button("Undo").click();
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
  expect(await playground.text()).toBe(`# above\n${text}# below\n`);
});

test("a curve and a weight come back as they were written", async ({ playground, page }) => {
  const files = inputs("curve.yaml", "nodes.yaml");
  await playground.run(files);
  await playground.show("Profile");
  await strategy(page).selectOption("MostAllocated");
  await expect(page.getByText("Prefers the fullest node")).toBeVisible();
  await strategy(page).selectOption("RequestedToCapacityRatio");
  await expect(page.getByText("Scores by a curve")).toBeVisible();
  expect(await playground.text()).toBe(files["curve.yaml"]);
});

test("they also come back after other edits and a reload", async ({ playground, page }) => {
  const files = inputs("curve.yaml", "nodes.yaml");
  await playground.run({
    ...files,
    "curve.yaml": String(files["curve.yaml"]).replace("weight: 2", "weight: 7"),
  });
  await playground.show("Profile");
  const spread = page.getByRole("switch", { name: "PodTopologySpread" });
  await strategy(page).selectOption("MostAllocated");
  await spread.click();
  await expect(spread).not.toBeChecked();
  await strategy(page).selectOption("LeastAllocated");
  await expect(page.getByText("Prefers the emptiest node")).toBeVisible();
  await playground.saved();
  await page.reload();

  await playground.show("Profile");
  await spread.click();
  await expect(page.getByRole("spinbutton", { name: "Weight of PodTopologySpread" })).toHaveValue("7");
  await strategy(page).selectOption("RequestedToCapacityRatio");
  await expect(page.getByText("Scores by a curve")).toBeVisible();
  await expect(playground.editor).toContainText(/utilization: 80, score: 3/);
  await expect(playground.diagnostics).toBeHidden();
});

test("a double click acts once, and can be undone", async ({ playground, page }) => {
  await playground
    .button(/^Apply: .*cpu/)
    .first()
    .dblclick();
  await expect(playground.summary).toHaveText("3 placed");
  await playground.button("Undo").click();
  await expect(playground.summary).toHaveText("2 placed 1 Pending");

  await playground.example("An urgent pod makes room");
  await playground.run({ ...inputs("app.yaml"), "nodes.yaml": nodePool(6, 4) });
  await playground.button(/^deployment\/web 12/).click();
  // With no time between the clicks, and with enough for a run.
  for (const [replicas, delay] of [
    ["9", 0],
    ["8", 200],
  ] as const) {
    await page.getByRole("spinbutton", { name: "Replicas" }).fill(replicas);
    await playground.button("Scale").dblclick({ delay });
    await expect(playground.details).toContainText(`${replicas} of ${replicas} ready`);
  }
  await playground.button("pool-0").first().click();
  await playground.button("Cordon").dblclick({ delay: 200 });
  await playground.button("Drain").click();
  await expect(playground.editor).toContainText("drain");
  expect((await playground.text()).match(/- \w+/g)).toEqual(["- scale", "- scale", "- cordon", "- drain"]);
});
