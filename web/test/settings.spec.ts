// The controls, on a Scenario or a configuration in each form that the core reads.

import { deflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { CONFIGURATION, nodePool, podYaml, SCENARIO, stored, test } from "./page";

const TAINTED = nodePool(1, 4, "taints: [{key: team, effect: NoSchedule}]") + podYaml("web", 1);
const plugin = (page: Page, name: string) => page.getByRole("switch", { name, exact: true });
const seed = (page: Page) => page.getByRole("spinbutton", { name: "Seed" });

test("a control leaves every other line as it was written, in a List too", async ({ playground, page }) => {
  const list = (seed: number, more: string) => `apiVersion: v1
kind: List
items:
-   apiVersion: schedlab/v1
    kind:     Scenario
    seed: ${seed}     # aligned

-   apiVersion: kubescheduler.config.k8s.io/v1
    kind: 'KubeSchedulerConfiguration'
    profiles:
        - plugins:
              score: { disabled: [ {name: ImageLocality} ] }
${more}`;
  await playground.run({ "cluster.yaml": TAINTED, "list.yaml": list(4, "") });
  await playground.button("Next seed").click();
  await playground.show("Profile");
  await plugin(page, "TaintToleration").click();
  await expect(playground.summary).toHaveText("1 placed");
  expect(await playground.text()).toBe(
    list(
      5,
      `              multiPoint:
                  disabled:
                      - {name: TaintToleration}
`,
    ),
  );
});

test("a v1beta2 configuration in a ConfigMap is edited in its own terms", async ({ playground, page }) => {
  await playground.example("An old configuration in a ConfigMap");
  await playground.show("scheduler.yaml");
  const before = await playground.text();
  await playground.show("Profile");
  await plugin(page, "ImageLocality").click();
  await expect(plugin(page, "ImageLocality")).not.toBeChecked();
  expect(await playground.text()).toBe(before.replace("Fit}]", "Fit}, {name: ImageLocality}]"));
  await plugin(page, "ImageLocality").click();
  await expect(plugin(page, "ImageLocality")).toBeChecked();
  expect(await playground.text()).toBe(before);

  await plugin(page, "NodeResourcesMostAllocated").click();
  await expect(plugin(page, "NodeResourcesMostAllocated")).not.toBeChecked();
  await plugin(page, "NodeResourcesMostAllocated").click();
  await expect(page.getByRole("spinbutton", { name: "Weight of NodeResourcesMostAllocated" })).toHaveValue(
    "5",
  );
  expect(await playground.text()).not.toContain("multiPoint");
});

test("a plugin comes back on where all of an extension point is disabled", async ({ playground, page }) => {
  await playground.run({
    "all.yaml": `${TAINTED}---\n${CONFIGURATION}profiles: [{plugins: {score: {disabled: [{name: "*"}]}}}]\n`,
  });
  await playground.show("Profile");
  await plugin(page, "ImageLocality").click();
  await expect(page.getByRole("spinbutton", { name: "Weight of ImageLocality" })).toHaveValue("1");
});

test("a control keeps the rest of a provider's profile", async ({ playground, page }) => {
  const scheduler = `apiVersion: config.openshift.io/v1
kind: Scheduler
metadata: {name: cluster}
spec: {profile: HighNodeUtilization}
`;
  await playground.run({ "cluster.yaml": TAINTED, "scheduler.yaml": scheduler });
  await playground.show("Profile");
  const strategy = page.getByRole("combobox", { name: "Scoring strategy" });
  await expect(strategy).toHaveValue("MostAllocated");
  await plugin(page, "TaintToleration").click();
  await expect(playground.summary).toHaveText("1 placed");
  await expect(strategy).toHaveValue("MostAllocated");
});

test("a Policy is rewritten by the first control, and decides as before", async ({ playground, page }) => {
  await playground.example("A Policy from before Kubernetes 1.23");
  await expect(playground.node("rack-a-0")).toContainText("shop-1");
  await playground.show("Profile");
  await expect(page.getByRole("note")).toContainText("rewrites it");
  await plugin(page, "NodePorts").click();
  await expect(plugin(page, "NodePorts")).not.toBeChecked();
  await expect(playground.editor).toContainText("kind: KubeSchedulerConfiguration");
  await expect(playground.diagnostics).toBeHidden();
  await playground.show("Cluster");
  await expect(playground.node("rack-a-0")).toContainText("shop-1");
  await playground.button("Undo").click();
  await expect(playground.editor).toContainText("kind: Policy");
  await expect(playground.tabs.last()).toHaveClass("dim");
});

test("a ConfigMap in an attached dump is edited, and the edits are undone", async ({ playground, page }) => {
  const items = [
    { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "s" }, data: { "c.yaml": CONFIGURATION } },
    stored.ballast,
    { apiVersion: "schedlab/v1", kind: "Scenario", configMap: "s" },
  ];
  await playground.run({
    "dump.json": stored.list(...items),
    "cluster.yaml": TAINTED,
  });
  await playground.show("Profile");
  await plugin(page, "TaintToleration").click();
  await expect(playground.summary).toHaveText("1 placed");
  await playground.button("Next seed").click();
  await expect(seed(page)).toHaveValue("2");

  await playground.button("Undo edit").click();
  await expect(seed(page)).toHaveValue("1");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.summary).toHaveText("0 placed 1 Pending");
  await expect(playground.button("Undo edit")).toBeDisabled();
  await playground.button("Redo edit").click();
  await expect(playground.summary).toHaveText("1 placed");
});

test("a Scenario that cannot be read is not replaced by another", async ({ playground }) => {
  await playground.show("steps.yaml");
  await playground.write(`${SCENARIO}steps: [`);
  await playground.act("gpu-0", "Cordon");
  await expect(playground.region("Last action")).toContainText("steps.yaml has a syntax error");
  expect(await playground.text()).toBe(`${SCENARIO}steps: [`);
});

function link(text: string, options: object) {
  const scenario = {
    apiVersion: "schedlab/v1",
    kind: "SharedScenario",
    kubernetes: "1.34",
    seed: 1,
    ...options,
  };
  const json = JSON.stringify({ ...scenario, files: [{ name: "all.yaml", text }] });
  return `./#v1.${deflateSync(json).toString("base64url")}.end`;
}

test("a link's release and seed are written into its text, unless that implies them", async ({
  playground,
  page,
}) => {
  await page.goto(link(TAINTED, { kubernetes: "1.31", seed: 7 }));
  await expect(seed(page)).toHaveValue("7");
  await expect(playground.tabs).toHaveText(["all.yaml", "scheduler.yaml", "steps.yaml"]);
  await playground.show("steps.yaml");
  expect(await playground.text()).toBe(`${SCENARIO}kubernetes: "1.31"\nseed: 7\n`);
  await playground.write(`${SCENARIO}seed: 8\n`);
  await expect(seed(page)).toHaveValue("8");
  await expect(page.getByRole("combobox", { name: "Kubernetes" })).toHaveValue("1.34");

  await page.goto(link(TAINTED, {}));
  await expect(seed(page)).toHaveValue("1");
  await expect(playground.tabs.last()).toHaveClass("dim");

  await page.goto(link(`${SCENARIO}seed: 2 # mine\n---\n${TAINTED}`, { seed: 30 }));
  await expect(playground.editor).toContainText("seed: 30 # mine");
});

test("where that would move lines of the link's result, it waits for the first edit", async ({
  playground,
  page,
}) => {
  const text = `${SCENARIO}---\n${TAINTED}`;
  await page.goto(link(text, { kubernetes: "1.31", seed: 7 }));
  await expect(page.getByText("As the link says")).toBeVisible();
  await expect(seed(page)).toHaveValue("7");
  expect(await playground.text()).toBe(text);

  await playground.write(`${SCENARIO}seed: 3\n---\n${TAINTED}`);
  await expect(page.getByText("As the link says")).toBeHidden();
  await expect(seed(page)).toHaveValue("3");
  expect(await playground.text()).toBe(`${SCENARIO}seed: 3\nkubernetes: "1.31"\n---\n${TAINTED}`);
});
