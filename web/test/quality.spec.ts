import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { openExperiment } from "./lab";
import { deployment, inputs, nodePool, podYaml, SCENARIO, test, ZONES } from "./page";

async function audit(page: Page, what: string, shown: Locator) {
  await expect(shown).toBeVisible();
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      ),
      what,
    )
    .toEqual([]);
  const widths = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".map, .inspector, .page, .page .frame")].map(
      (one) => one.scrollWidth - one.clientWidth,
    ),
  );
  expect.soft(Math.max(...widths), `sideways scroll in ${what}`).toBe(0);
}

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 360],
] as const) {
  test(`no view has an axe violation or sideways scroll, ${colorScheme} at ${width} px`, async ({
    playground,
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await audit(page, "first sight", playground.button(/^Apply: /).first());
    for (const dialog of ["Examples", "Open"]) {
      await playground.button(dialog).click();
      await audit(page, dialog, page.getByRole("dialog"));
      await page.keyboard.press("Escape");
    }
    await playground.pod("web").click();
    await playground.region("Scores").locator("summary").first().click();
    await audit(page, "scores", page.getByRole("table", { name: "Scores of" }));

    await playground.button("Open").click();
    await page.locator("input[multiple]").setInputFiles({
      name: "all.yaml",
      mimeType: "text/plain",
      buffer: Buffer.from(nodePool(70, 4, ZONES) + deployment("web", 3, 1) + podYaml("bad", "lots")),
    });
    await expect(playground.button(/^deployment\/web 3/)).toBeVisible();
    await playground.act("zone-a", "Cordon all");
    await playground.button(/^deployment\/web 3/).click();
    await audit(page, "heat map", page.getByRole("combobox", { name: "After" }));
    const views = {
      Timeline: "The cluster",
      Profile: "Plugins",
      Capacity: "Room for replicas",
      Nodes: "Each node's use",
      Resilience: "Each loss",
      Savings: "Each packing",
      "Scale-down": "Fixes",
    };
    for (const [view, part] of Object.entries(views)) {
      await playground.show(view);
      await audit(page, view, playground.region(part));
    }
    await playground.show("Compare");
    await playground.button("Pin this run").click();
    await audit(page, "Compare", playground.region("Footprint"));
    if (width < 800) await playground.show("Edit");
    await playground.button("Drafts").click();
    await audit(page, "Drafts", page.getByRole("dialog").getByRole("listitem"));
    await page.keyboard.press("Escape");
    await audit(page, "the editor", playground.diagnostics);
  });

  test(`nor have pools, ${colorScheme} at ${width} px`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await playground.example("A pod triggers no scale-up");
    await audit(page, "pools", playground.region("Each pool's answer"));
    await playground.example("A budget stalls an upgrade");
    await playground.show("Timeline");
    await audit(page, "lifetimes", playground.region("Nodes that come and go"));
  });

  test(`nor has the lab, ${colorScheme} at ${width} px`, async ({ playground, page }) => {
    await openExperiment(playground);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await audit(page, "the lab", playground.region("Outcomes"));
    await playground.button("Worst moment of shortest").click();
    await audit(page, "a moment", playground.region("Expressions"));
  });

  test(`nor have devices and gates, ${colorScheme} at ${width} px`, async ({ playground, page }) => {
    await playground.run(inputs("devices.yaml"));
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    if (width < 800) await playground.show("Result");
    await audit(page, "claims", playground.region("Claims"));
    await playground.node("worker-0").getByRole("button", { name: "worker-0", exact: true }).click();
    await audit(page, "devices", playground.region("Devices"));
    if (width < 800) await playground.show("Edit");
    await playground.button(/^Feature gates/).click();
    await audit(page, "gates", page.getByRole("dialog"));
  });
}

test("the theme can be chosen, and is remembered", async ({ playground, page }) => {
  await playground.button("Dark theme").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(15, 18, 23)");
});

test("the keyboard alone reaches a fix, a node's actions and the other views", async ({
  playground,
  page,
}) => {
  async function tabTo(target: Locator) {
    await expect(target).toBeEnabled();
    for (let presses = 0; !(await target.evaluate((one) => one === document.activeElement)); presses++) {
      expect(presses, "presses of Tab").toBeLessThan(120);
      if (await playground.editor.evaluate((one) => one === document.activeElement))
        await page.keyboard.press("Escape");
      await page.keyboard.press("Tab");
    }
  }
  await tabTo(page.getByRole("tab", { name: "Cluster" }));
  await page.keyboard.press("ArrowRight");
  await expect(playground.region("Steps and events")).toBeVisible();
  await page.keyboard.press("Home");
  await tabTo(playground.button("Actions on general-1"));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("menuitem", { name: "Cordon", exact: true })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(playground.node("general-1")).toContainText("Cordoned");
  await tabTo(playground.button(/^Apply: /).first());
  await page.keyboard.press("Enter");
  await expect(playground.summary).toHaveText("3 placed");
});

test("names full of markup are only ever text", async ({ playground, page }) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  // Objects with a uid are taken as stored, so these names are not refused.
  const metadata = (kind: string) => ({
    name: `${kind}${markup}`,
    uid: kind,
    labels: { [markup]: markup, "topology.kubernetes.io/zone": markup },
  });
  const containers = [{ name: "c", image: markup, resources: { requests: { cpu: "1" } } }];
  const items = [
    {
      apiVersion: "v1",
      kind: "Node",
      metadata: metadata("node"),
      spec: { taints: [{ key: markup, effect: "NoSchedule" }] },
      status: { allocatable: { cpu: "4", pods: "9" } },
    },
    { apiVersion: "v1", kind: "Pod", metadata: metadata("pod"), spec: { containers } },
  ];
  const documents = `${items.map((item) => JSON.stringify(item)).join("\n---\n")}\n${podYaml(`"${markup}"`, 1)}---\n${SCENARIO}steps: [{cordon: {node: "node${markup}"}}]\n`;
  await playground.run({ [`${markup}.yaml`]: documents });
  const check = async (part: Locator) => {
    await expect(part).toContainText(markup);
    await expect(page.locator("img[src=x], body b")).toHaveCount(0);
  };
  await check(playground.tabs.first());
  await check(playground.diagnostics);
  await check(playground.node(`node${markup}`));
  await check(playground.region("Filters"));
  await playground.act(`node${markup}`, "Drain");
  await check(playground.region("Last action"));
  await playground.show("Timeline");
  await check(playground.region("Steps and events"));
  await playground.show("Resilience");
  await check(playground.region("Each loss"));
  await playground.button("Drafts").click();
  await check(page.getByRole("dialog"));
});
