import { expect } from "@playwright/test";
import type { Field } from "../src/editor/schema";
import { HELP } from "../src/editor/schema/kinds";
import { KINDS, STRUCTS } from "../src/kinds.generated";
import { CONFIGURATION, nodePool, podYaml, SCENARIO, test, ZONES } from "./page";

test("results follow typing", async ({ playground }) => {
  await playground.write(podYaml("web", 5));
  await expect(playground.details).toContainText("2 Insufficient cpu");
  await playground.write(podYaml("web", 1, "  nodeSelector: {kubernetes.io/hostname: general-1}"));
  await expect(playground.node("general-1")).toContainText("web");
  await expect(playground.details).toContainText("didn't match Pod's node affinity/selector");
});

test("broken text is underlined, and the last good result stays, marked as stale", async ({
  playground,
  page,
}) => {
  // The emoji is one column to the core and two to the editor.
  await playground.write(podYaml("web", "lots").replace("image: app", 'image: "😀"'));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("lots");
  await expect(page.getByText("Stale.")).toBeVisible();
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
  await playground.pod("api").click();
  await expect(playground.details.getByRole("heading", { name: "api" })).toBeVisible();

  await playground.show("nodes.yaml");
  await playground.diagnostics.getByRole("button", { name: "workloads.yaml:6" }).click();
  await expect(playground.editor).toBeFocused();
  for (const _ of "cpu: lots") await page.keyboard.press("Delete");
  await page.keyboard.type("cpu: 1");
  await expect(playground.summary).toHaveText("1 placed");
  await expect(page.getByText("Stale.")).toBeHidden();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("what still runs of broken text can be shown", async ({ playground }) => {
  await playground.write(podYaml("good", 1) + podYaml("bad", "lots"));
  await playground.button("Show what still runs").click();
  await expect(playground.summary).toHaveText("1 placed 1 refused");
});

test("completion knows fields, plugins, arguments, and this scenario's labels and names", async ({
  playground,
  page,
}) => {
  await playground.run({
    "nodes.yaml": nodePool(
      2,
      4,
      `${ZONES}\nlabels: {disk: ssd}\ntaints: [{key: team, value: ml, effect: NoSchedule}]`,
    ),
  });
  await playground.show("workloads.yaml");
  const pod = "apiVersion: v1\nkind: Pod\nspec:\n";
  const plugin = `${CONFIGURATION}profiles:\n- pluginConfig:\n  - name: NodeResourcesFit\n    args:\n      `;
  const cases: [string, string[]][] = [
    [`${pod}  topologyS`, ["topologySpreadConstraints"]],
    [`${pod}  nodeSelector:\n    disk`, ["disk"]],
    [`${pod}  nodeSelector: {topology.kubernetes.io/zone: `, ["zone-a", "zone-b"]],
    [`${pod}  tolerations:\n  - {key: other}\n  - key: team\n    value: `, ["ml"]],
    [
      `${pod}  affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [\n    {matchExpressions: [{key: disk, operator: In, values: [`,
      ["ssd"],
    ],
    [
      `${CONFIGURATION}profiles:\n  - plugins:\n      score:\n        disabled: [{name: Imag`,
      ["ImageLocality"],
    ],
    [plugin, ["ignoredResourceGroups", "ignoredResources", "scoringStrategy"]],
    [`${plugin}scoringStrategy:\n        type: Most`, ["MostAllocated"]],
    ["kind: LimitRange\nspec:\n  limits:\n    - defaultR", ["defaultRequest"]],
    ["kind: CSIDriver\nspec: {storageCapacity: ", ["false", "true"]],
    [`${SCENARIO}steps:\n  - wait: 1m\n  - drain: {node: `, ["pool-0", "pool-1"]],
  ];
  for (const [text, offered] of cases) {
    await page.keyboard.press("Escape");
    await playground.write(text);
    await page.keyboard.press("Control+Space");
    await expect(page.getByRole("listbox").getByRole("option"), text).toHaveText(offered);
  }
});

test("each field that has help is one that the core reads", () => {
  const unread = (struct = "", fields: Record<string, Field> = {}): string[] =>
    Object.entries(fields).flatMap(([name, [, shape]]) => {
      const holds = STRUCTS[struct]?.[name];
      return holds ? unread(holds, shape?.fields) : [`${struct}.${name}`];
    });
  expect(KINDS.flatMap(({ kind, struct }) => unread(struct, HELP[kind]))).toEqual([]);
  expect(unread("NodeSpec", { taints: ["", { fields: { colour: [""] } }] })).toEqual(["Taint.colour"]);
});

test("an empty tab offers templates", async ({ playground, page }) => {
  await playground.write("Deplo");
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: "Deployment" }).click();
  await expect(page.getByRole("list", { name: "Workloads" })).toContainText(/deployment\/web\s*3\/3/);
});

test("hovering over a field explains it", async ({ playground, page }) => {
  await playground.editor.getByText("requests", { exact: true }).first().hover();
  await expect(page.locator(".cm-help")).toContainText("What the scheduler reserves");
});

test("a file can be added, renamed, removed and brought back", async ({ playground, page }) => {
  await playground.button("New file").click();
  await playground.write(podYaml("extra", "100m"));
  await expect(playground.summary).toHaveText("3 placed 1 Pending");
  await playground.button("File actions").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("extra.yaml");
  await page.keyboard.press("Enter");
  await playground.button("File actions").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await expect(playground.summary).toHaveText("2 placed 1 Pending");
  await playground.button("Undo").click();
  await expect(playground.tabs.last()).toHaveText("extra.yaml");
  await expect(playground.summary).toHaveText("3 placed 1 Pending");
});
