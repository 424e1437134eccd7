// The page's edits to the YAML.

import { expect } from "@playwright/test";
import { CONFIGURATION, deployment, nodePool, podYaml, SCENARIO, test, ZONES } from "./page";

const CLUSTER = nodePool(4, 4, ZONES) + deployment("web", 4, 1);

test("a fix is applied with one click, and undone", async ({ playground, page }) => {
  await expect(playground.editor).toContainText("One pod fits nowhere");
  const before = await playground.text();
  await playground
    .button(/^Apply: .*cpu/)
    .first()
    .click();
  await expect(playground.summary).toHaveText("3 placed");
  await expect(playground.details).toContainText(/report\s*Scheduled/);
  await expect(page.locator(".cm-marked")).toContainText("requests");
  await playground.button("Undo").click();
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
  expect(await playground.text()).toBe(before);
});

test("actions add steps, keep comments, and are undone one at a time", async ({ playground, page }) => {
  const steps = `# My plan\n${SCENARIO}seed: 1 # lucky\nsteps:\n# first\n- wait: 1m # a pause\n`;
  await playground.run({ "cluster.yaml": CLUSTER, "plan.yaml": `${steps}---\n# The end\n` });
  await playground.act("pool-0", "Cordon");
  await expect(playground.node("pool-0")).toContainText("Cordoned");
  await playground.act("pool-0", "Uncordon");
  await playground.act("pool-2", "Drain");
  await expect(playground.node("pool-2").getByRole("button", { name: "default/web" })).toHaveCount(0);
  await playground.act("zone-b", "Fail the zone");
  await expect(playground.node("pool-3")).toContainText("Failed");
  await playground.button(/^deployment\/web 4/).click();
  await page.getByRole("spinbutton", { name: "Replicas" }).fill("6");
  await playground.button("Scale").click();
  await expect(playground.summary).toHaveText("4 placed 2 Pending");
  expect(await playground.text()).toBe(`${steps}- cordon: {node: pool-0}
- uncordon: {node: pool-0}
- drain: {node: pool-2}
- fail: {nodes: {topology.kubernetes.io/zone: zone-b}}
- wait: 10m
- scale: {workload: deployment/web, replicas: 6}
---
# The end
`);

  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.summary).toHaveText("4 placed");
  for (let i = 0; i < 4; i++) await playground.button("Undo edit").click();
  expect(await playground.text()).toBe(`${steps}---\n# The end\n`);
});

test("a Scenario in JSON stays JSON, and a name that YAML would misread is quoted", async ({
  playground,
}) => {
  const node =
    'apiVersion: v1\nkind: Node\nmetadata: {name: "no"}\nstatus: {allocatable: {cpu: 1, pods: 9}}\n';
  await playground.run({
    "node.yaml": node,
    "plan.json": '{"apiVersion": "schedlab/v1", "kind": "Scenario", "seed": 3}',
  });
  await playground.act("no", "Cordon");
  await expect(playground.node("no")).toContainText("Cordoned");
  expect(JSON.parse(await playground.text())).toMatchObject({ seed: 3, steps: [{ cordon: { node: "no" } }] });
});

test("the profile's controls edit the configuration, and keep its comments", async ({ playground, page }) => {
  const written = `${CONFIGURATION}profiles:
  # Ours
  - schedulerName: default-scheduler
    plugins:
      score:
        enabled:
          - {name: ImageLocality, weight: 2} # pulls are slow
`;
  await playground.run({
    "cluster.yaml": nodePool(2, 4) + podYaml("a", 1) + podYaml("b", 1),
    "scheduler.yaml": written,
  });
  await playground.show("Profile");
  await expect(page.getByRole("spinbutton", { name: "Weight of ImageLocality" })).toHaveValue("2");
  await page.getByRole("combobox", { name: "Scoring strategy" }).selectOption("MostAllocated");
  await page.getByRole("spinbutton", { name: "Weight of NodeResourcesFit" }).fill("5");
  await page.keyboard.press("Enter");
  const image = page.getByRole("switch", { name: "ImageLocality" });
  await image.click();
  await expect(image).not.toBeChecked();
  expect(await playground.text()).toBe(`${CONFIGURATION}profiles:
  # Ours
  - schedulerName: default-scheduler
    plugins:
      score:
        enabled:
          # pulls are slow
          - {name: NodeResourcesFit, weight: 5}
      multiPoint:
        disabled:
          - {name: ImageLocality}
    pluginConfig:
      - name: NodeResourcesFit
        args:
          scoringStrategy:
            type: MostAllocated
`);
  await image.click();
  await expect(image).toBeChecked();
  await expect(playground.editor).not.toContainText("multiPoint");
  await expect(playground.editor).toContainText("{name: ImageLocality, weight: 2} # pulls are slow");

  await playground.show("Cluster");
  await expect(page.getByRole("listitem").filter({ hasText: "2 / 4" })).toHaveCount(1);
});

test("a switch writes a configuration where there is none", async ({ playground, page }) => {
  await playground.show("Profile");
  await page.getByRole("switch", { name: "TaintToleration" }).click();
  await expect(playground.summary).toHaveText("3 placed");
  await page.getByRole("combobox", { name: "Scoring strategy" }).selectOption("RequestedToCapacityRatio");
  await expect(page.getByText("Scores by a curve")).toBeVisible();
  await expect(playground.diagnostics).toBeHidden();
});

test("the pickers write the release and the seed into the Scenario", async ({ playground, page }) => {
  const release = page.getByRole("combobox", { name: "Kubernetes" });
  await expect(release.getByRole("option")).toHaveText([
    "1.37",
    "1.36",
    "1.35",
    "1.34",
    "1.33",
    "1.32",
    "1.31",
  ]);
  await release.selectOption("1.31");
  await expect(playground.details).toContainText("untolerated taint {dedicated: gpu}");
  await playground.button("Next seed").click();
  await expect(page.getByRole("spinbutton", { name: "Seed" })).toHaveValue("2");
  expect(await playground.text()).toBe(`${SCENARIO}kubernetes: "1.31"\nseed: 2\n`);
});
