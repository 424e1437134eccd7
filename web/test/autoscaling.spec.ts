// Nodes that come and go: pools, their cost, and the questions about them.

import { expect, type Page } from "@playwright/test";
import {
  deployment,
  linkOf,
  nodePool,
  type Playground,
  podYaml,
  SCENARIO,
  stored,
  test,
  visit,
  ZONES,
} from "./page";

const GROWS = "autoscaling: {min: 1, max: 4}\nprice: 0.25";

const group = (page: Page, name: string) =>
  page.locator(".group").filter({ has: page.getByRole("heading", { name, exact: true }) });
const answer = ({ page }: Playground) => page.locator(".answer");
const rows = (playground: Playground, table: string) => playground.region(table).locator("tbody tr");

/** Two node groups as EKS labels them. The input gives no bounds. */
const DUMP = stored.list(
  ...["main", "main", "spot"].map((pool, i) =>
    stored.node(`ip-${i}`, "4", { labels: { "eks.amazonaws.com/nodegroup": pool } }),
  ),
  stored.node("lone"),
  ...["ip-0", "ip-2", "lone"].map((node) => stored.pod(`on-${node}`, "3", node)),
);

const amendment = (name: string, settings: string) =>
  `---\napiVersion: schedlab/v1\nkind: NodePool\nmetadata: {name: ${name}}\n${settings}\n`;

const KARPENTER = `apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: burst}
spec: {limits: {cpu: 64}, template: {spec: {requirements: []}}}
`;

test("a dump's nodes are grouped by pool, which grows once it has bounds", async ({ playground, page }) => {
  await playground.run({ "dump.json": DUMP, "more.yaml": deployment("web", 2, 3) });
  await expect(page.locator(".group .group-head")).toHaveText([
    /^main2 nodes/,
    /^spot1 node/,
    /^In no pool1 node/,
  ]);
  await expect(rows(playground, "Each pool's answer")).toHaveText([
    /^mainA new node would take itBut /,
    /^spotA new node would take itBut /,
  ]);

  await playground.show("more.yaml");
  await playground.append(amendment("spot", GROWS));
  await expect(playground.summary).toHaveText("5 placed");
  await expect(group(page, "spot")).toContainText(/2 nodes.*min 1, max 4 · 1 added · 0.500 an hour/);
  await expect(group(page, "spot").getByText("New", { exact: true })).toHaveCount(1);

  await playground.act("main", "Upgrade");
  await expect(group(page, "main")).toContainText("2 added · 2 removed");
  await expect(playground.node("ip-0")).toHaveCount(0);
});

test("a Pending pod says why each pool will not grow, and an empty pool is drawn", async ({
  playground,
  page,
}) => {
  await playground.example("A pod triggers no scale-up");
  await expect(playground.details).toContainText("The autoscaler says pod didn't trigger scale-up");
  await expect(rows(playground, "Each pool's answer")).toHaveText([
    /^generalA new node would not take itneeds 3800m, 3500m of 4 free, since a node starts with its DaemonSet pods nodes.yaml:1/,
    /^gpuA new node would not take it.*dedicated=gpu:NoSchedule/,
  ]);
  await expect(group(page, "gpu")).toContainText(/0 nodes.*min 0, max 2/);
});

test("the timeline shows nodes come and go", async ({ playground, page }) => {
  const steps = "[{scale: {workload: deployment/web, replicas: 1}}, {wait: 1h}]";
  await playground.run({
    "all.yaml": `${nodePool(1, 4, GROWS)}${deployment("web", 2, 3)}---\n${SCENARIO}steps: ${steps}\n`,
  });
  await playground.show("Timeline");
  const lives = playground.region("Nodes that come and go");
  await expect(lives.getByRole("listitem")).toHaveText([/^pool-1 joins at 1m 40s, leaves at \d+m/]);
  await playground.button(/^pool-1 joins/).click();
  await expect(page.locator(".entry[aria-current=true]")).toContainText("RegisteredNode node/pool-1");
  await expect(group(page, "pool")).toContainText(/2 nodes.*1 added · 0.500/);
  await playground.button(/^pool-1 leaves/).click();
  await expect(page.locator(".entry[aria-current=true]")).toContainText("RemovingNode node/pool-1");
  await expect(group(page, "pool")).toContainText(/1 node.*1 added · 1 removed · 0.250/);
});

test("a scale-down fix edits the text, and the node goes", async ({ playground, page }) => {
  await playground.example("A node never goes");
  await playground.node("general-1").getByRole("button", { name: "general-1", exact: true }).click();
  await playground.button("Could an autoscaler remove it?").click();
  await expect(answer(playground)).toContainText(/^general-1 stays: .*cache.* keeps the volume scratch/);
  await playground.button("Every node").click();
  await expect(answer(playground)).toHaveText("0 of 2 nodes can go.");
  await expect(rows(playground, "Each node's verdict")).toHaveText([
    /general-1.*19% cpuLocalStorageRequested/,
    /general-2.*NotUnderutilized/,
  ]);
  await expect(playground.region("Fixes").getByRole("listitem").first()).toContainText(
    "Then 1 more node can go, which saves 0.192 an hour: general-1.",
  );
  await playground.button(/^Apply: Annotate/).click();
  await expect(playground.editor).toContainText("safe-to-evict-local-volumes: scratch");
  // The example waits for an hour.
  await expect(answer(playground)).toHaveText("0 of 1 node can go.");
  await playground.show("Cluster");
  await expect(group(page, "general")).toContainText("2 removed · 0.192 an hour");
});

test("a fix for a dump comes as a file, can be undone, and a link gives the same answer", async ({
  playground,
  browser,
}) => {
  await playground.run({ "dump.json": DUMP, "prices.yaml": amendment("main", "price: 0.25") });
  await playground.show("Scale-down");
  await expect(answer(playground)).toHaveText("0 of 4 nodes can go.");
  const apply = playground.button(/^Apply: Let the pool main shrink from 2 to 1/).first();
  await apply.click();
  const freed = "1 of 4 nodes can go, which saves 0.250 an hour.";
  await expect(answer(playground)).toHaveText(freed);
  await expect(playground.tabs.last()).toHaveText("autoscaling.yaml");
  await playground.toast.getByRole("button", { name: "Undo" }).click();
  await expect(answer(playground)).toHaveText("0 of 4 nodes can go.");
  await expect(playground.tabs.filter({ hasText: "autoscaling" })).toHaveCount(0);

  await apply.click();
  await expect(rows(playground, "Each node's verdict").first()).toContainText(/ip-1.*Can go/);
  const verdicts = await rows(playground, "Each node's verdict").allTextContents();
  const visitor = await visit(browser, await linkOf(playground));
  await expect(answer(visitor)).toHaveText(freed);
  await expect(rows(visitor, "Each node's verdict")).toHaveText(verdicts);
  await visitor.page.close();

  await playground.button("ip-1").click();
  const another = await visit(browser, await linkOf(playground));
  await expect(answer(another)).toHaveText("ip-1 can go: no pod has to move.");
  await another.page.close();
});

test("a fix that changes a cluster's own pod has its command, and no button", async ({ playground }) => {
  const node = (name: string) =>
    stored.node(name, "4", { labels: { "eks.amazonaws.com/nodegroup": "main" } });
  await playground.run({
    "dump.json": stored.list(
      node("a"),
      node("b"),
      stored.pod("bare", "1", "a"),
      stored.pod("large", "3", "b"),
    ),
    "bounds.yaml": amendment("main", GROWS),
  });
  await playground.show("Scale-down");
  const fix = playground.region("Fixes").getByRole("listitem").first();
  await fix.locator("summary").click();
  await expect(fix.getByText(/^kubectl annotate pod -n shop bare /)).toBeVisible();
  await expect(fix.getByRole("button", { name: /^Apply/ })).toHaveCount(0);
});

test("Nodes tells what is stranded, and what it costs", async ({ playground }) => {
  await playground.run({ "all.yaml": nodePool(2, 4, GROWS) + podYaml("large", "4, memory: 2Gi") });
  await playground.show("Nodes");
  await expect(answer(playground)).toHaveText("2 nodes, for 0.500 an hour.");
  await expect(playground.region("Pool pool")).toContainText(
    "min 1, max 4 · 0.500 an hour, of which 0.250 is idle",
  );
  await expect(rows(playground, "Pool pool: resources").nth(1).getByRole("cell")).toHaveText([
    "16Gi",
    "2Gi 13%",
    "14Gi 88%",
    "6Gi 38%",
  ]);
  await expect(rows(playground, "Each node's use").first()).toContainText("6Gi memoryout of cpu");
});

test("Savings tries a scoring and a node size", async ({ playground, page }) => {
  const workloads = [..."abcdefgh"].map((name) => deployment(name, 1, "1100m"));
  await playground.run({ "all.yaml": nodePool(4, 4, GROWS) + workloads.join("") });
  await playground.show("Savings");
  await expect(answer(playground)).toHaveText(
    "With MostAllocated: 1 node fewer, and 0.250 less an hour (25%).",
  );
  const cost = rows(playground, "Each packing").filter({ hasText: "Cost" }).getByRole("cell");
  await expect(cost).toHaveText(["1.000", "1.000", "0.750"]);

  await page.getByRole("combobox", { name: "Scoring" }).selectOption("as configured");
  await page.getByRole("combobox", { name: "Another node size in" }).selectOption("pool");
  await page.getByRole("textbox", { name: "cpu" }).fill("lots");
  await expect(playground.region("Tighter packing")).toContainText("cpu must be a quantity");
  await expect(playground.region("Each packing")).toHaveCount(0);
  for (const [name, value] of Object.entries({ cpu: "16", memory: "32Gi", price: "0.9" }))
    await page.getByRole("textbox", { name }).fill(value);
  await expect(cost).toHaveText(["1.000", "1.000", "0.900"]);
  await expect(answer(playground)).toContainText("3 nodes fewer, and 0.100 less an hour (10%)");
});

test("Capacity, Resilience and Compare count new nodes and their cost", async ({ playground, page }) => {
  await playground.run({ "all.yaml": nodePool(2, 4, `${ZONES}\n${GROWS}`) + deployment("web", 2, 3) });
  await playground.show("Capacity");
  await expect(rows(playground, "Room for replicas")).toContainText(
    "2 nodes added (pool +2): 0.500 more an hour",
  );
  await page.getByRole("combobox", { name: "to place" }).selectOption("deployment/web");
  await expect(answer(playground)).toHaveText(/^Add 8 nodes/);
  await expect(page.getByText("They cost 2.000 an hour.")).toBeVisible();

  await playground.show("Resilience");
  await expect(rows(playground, "Each loss").first()).toContainText(
    /Recovers1 node added \(pool \+1\): 0.250 more/,
  );

  await playground.show("Compare");
  await playground.button("Pin this run").click();
  await playground.write((await playground.text()).replace("replicas: 2", "replicas: 3"));
  const cells = (measure: string) =>
    rows(playground, "Both footprints").filter({ hasText: measure }).getByRole("cell");
  await expect(cells("came and went")).toHaveText(["none", "1 node added (pool +1): 0.250 more an hour"]);
  await expect(cells("Cost of the pools")).toHaveText(["0.500", "0.750"]);
});

test("Karpenter's nodes are called an estimate wherever they are counted", async ({ playground, page }) => {
  await playground.run({ "all.yaml": KARPENTER + deployment("web", 3, 3) });
  await expect(group(page, "burst")).toContainText("1 added, by an estimate");
  await expect(playground.node("burst-0")).toContainText("New, an estimate");
  for (const [view, table] of Object.entries({
    Nodes: "Each node's use",
    Savings: "Each packing",
    "Scale-down": "Each node's verdict",
  })) {
    await playground.show(view);
    await expect(playground.region(table)).toBeVisible();
    await expect(
      page.getByRole("tabpanel", { name: view }).getByText("Estimate", { exact: true }),
    ).toBeVisible();
  }
  await playground.show("Capacity");
  await expect(rows(playground, "Room for replicas")).toContainText("added, by an estimate");
});

test("completion knows the autoscalers' kinds, a dump's pools and the steps on them", async ({
  playground,
  page,
}) => {
  await playground.run({ "more.yaml": podYaml("web", 1), "dump.json": DUMP });
  await playground.show("more.yaml");
  const cases: [string, string[]][] = [
    [`${SCENARIO}steps:\n  - upgrade: {pool: `, ["main", "spot"]],
    [`${SCENARIO}steps:\n  - upgrade: {max`, ["maxSurge", "maxUnavailable"]],
    [`${SCENARIO}steps:\n  - restart: {work`, ["workload", "workloads"]],
    ["apiVersion: schedlab/v1\nkind: NodePool\nautoscaling: {", ["max", "min"]],
    ["apiVersion: schedlab/v1\nkind: Autoscaler\n", ["flags"]],
    ["kind: Autoscaler\nflags:\n  expander: least", ["least-nodes", "least-waste"]],
    [
      "apiVersion: karpenter.sh/v1\nkind: NodePool\nspec:\n  ",
      ["disruption", "limits", "template", "weight"],
    ],
  ];
  for (const [text, offered] of cases) {
    await page.keyboard.press("Escape");
    await playground.write(text);
    await page.keyboard.press("Control+Space");
    await expect(page.getByRole("listbox").getByRole("option"), text).toHaveText(offered);
  }
});
