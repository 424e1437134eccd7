// The views agree with each other, and with the command.

import { expect, type Page } from "@playwright/test";
import {
  CONFIGURATION,
  deployment,
  inputs,
  nodePool,
  type Playground,
  podYaml,
  SCENARIO,
  stored,
  test,
  ZONES,
} from "./page";

const select = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });

const STEPS = [
  { drain: { node: "general-0" } },
  { fail: { nodes: { "topology.kubernetes.io/zone": "zone-b" } } },
  { scale: { workload: "deployment/web", replicas: 20 } },
];

test("an earlier step moves every view to that moment", async ({ playground, page }) => {
  const steps = JSON.stringify({ apiVersion: "schedlab/v1", kind: "Scenario", steps: STEPS }, null, 2);
  await playground.run({ "plan.json": steps, ...inputs("six-nodes.yaml") });
  await expect(playground.summary).toContainText("Pending");
  await playground.button(/^deployment\/web \d+\/20/).click();
  await page.getByRole("searchbox", { name: "Find" }).fill("deploy/web");
  await select(page, "After").selectOption("1");

  await expect(playground.summary).toHaveText("9 placed");
  await expect(playground.details).toContainText("6 of 6 ready");
  await expect(page.getByRole("list", { name: "Matches" })).toContainText("6/6 ready");
  await expect(playground.node("general-1")).not.toContainText("Failed");
  await playground.show("Timeline");
  await expect(playground.region("Steps and events").locator("[aria-current=true]")).toContainText("Step 1");
  await playground.show("Capacity");
  await expect(
    playground.region("Room for replicas").getByRole("row", { name: "web" }).getByRole("cell").first(),
  ).toHaveText("6");
  await playground.show("Resilience");
  await expect(page.getByText("Each is judged")).not.toContainText("had no place before");
  await playground.show("Compare");
  await playground.button("Pin this run").click();
  await expect(playground.region("Comparison")).toContainText("No change for any of 9 pods");
  await playground.button("To the end").click();
  await expect(playground.region("Comparison")).toContainText("14 added");
});

test("at an earlier step, places still lead to their lines", async ({ playground, page }) => {
  const steps = `${SCENARIO}steps:\n  - wait: 1m\n  # then\n  - addNodes:\n      pool: pool\n      count: 1\n  - wait: 2m\nseed: 2\n---\n`;
  await playground.run({ "all.yaml": steps + nodePool(1, 2) + podYaml("a", 2) + podYaml("b", "1500m") });
  await expect(playground.summary).toHaveText("2 placed");
  for (const step of ["1", "0"]) {
    await select(page, "After").selectOption(step);
    await playground.settled();
    await expect(playground.summary).toHaveText("1 placed 1 Pending");
    await playground.region("Filters").getByRole("button", { name: "all.yaml" }).click();
    await expect(page.locator(".cm-marked")).toContainText("1500m");
  }
  // The step can be chosen while the text is broken, too.
  await playground.append("a: [");
  await expect(page.getByText("Stale.")).toBeVisible();
  await playground.button("To the end").click();
  await expect(playground.summary).toHaveText("2 placed");
});

test("a pod in Timeline opens at its step, and Timeline keeps its place", async ({ playground, page }) => {
  await playground.run({
    ...inputs("six-nodes.yaml"),
    "plan.yaml": `${SCENARIO}steps: ${JSON.stringify(STEPS)}\n`,
  });
  await playground.show("Timeline");
  await select(page, "After").selectOption("1");
  const current = playground.region("Steps and events").locator("[aria-current=true]");
  await expect(current).toContainText("Step 1");
  for (let i = 0; i < 2; i++) await playground.button("Next event").click();
  await expect(current).toContainText("pod/");
  await expect(playground.details).toHaveAttribute("aria-busy", "false");
  await playground.details.getByRole("button", { name: "shop/db-0" }).waitFor();
  const moment = await page.getByRole("slider", { name: "Moment" }).inputValue();
  await playground.details.getByRole("button", { name: "shop/db-0" }).click();

  await expect(playground.details.getByRole("heading", { name: "shop/db-0" })).toBeVisible();
  await expect(select(page, "After")).toHaveValue("1");
  await playground.show("Timeline");
  await expect(page.getByRole("slider", { name: "Moment" })).toHaveValue(moment);
  await expect(current).toBeInViewport();
});

test("a failed step says its cause, and leads to its line and its events", async ({ playground, page }) => {
  await playground.run(inputs("budget.yaml"));
  await playground.act("w-0", "Drain");
  const failed = playground.region("Failed steps");
  await expect(failed).toContainText(/Step 1 failed: drain.*w-0 keeps default\/web.*budget.*\bweb\b/i);
  await failed.getByRole("button", { name: "steps.yaml" }).click();
  await expect(page.locator(".cm-marked")).toHaveText([/drain/]);
  await failed.getByRole("button", { name: "Events" }).click();
  await expect(playground.button(/EvictionBlocked/)).toBeInViewport();
});

const PAIR = nodePool(2, 4) + podYaml("a", "1, memory: 2Gi") + podYaml("b", "1, memory: 2Gi");

for (const [what, configuration] of Object.entries({
  "a Policy": "apiVersion: v1\nkind: Policy\npriorities: [{name: LeastRequestedPriority, weight: 3}]\n",
  "a profile that scores nothing": `${CONFIGURATION}profiles:\n- plugins:\n    preScore: {disabled: [{name: "*"}]}\n    score: {disabled: [{name: "*"}]}\n`,
  "a profile without that score": `${CONFIGURATION}profiles: [{plugins: {score: {disabled: [{name: NodeResourcesFit}]}}}]\n`,
})) {
  test(`a scoring strategy has its effect in ${what}`, async ({ playground, page }) => {
    await playground.run({ "scheduler.yaml": configuration, "all.yaml": PAIR });
    await playground.show("Profile");
    await expect(select(page, "Scoring strategy")).toHaveValue("");
    for (const [strategy, full] of [
      ["MostAllocated", 1],
      ["LeastAllocated", 0],
    ] as const) {
      await playground.show("Profile");
      await select(page, "Scoring strategy").selectOption(strategy);
      await expect(playground.editor).toContainText(`type: ${strategy}`);
      await playground.settled();
      await playground.show("Cluster");
      await playground.pod("b").click();
      await expect(playground.region("Scores").getByRole("list")).toContainText("NodeResourcesFit");
      await expect(page.getByRole("listitem").filter({ hasText: "2 / 4" })).toHaveCount(full);
    }
  });
}

test("each choice is kept when its view is left", async ({ playground, page }) => {
  await playground.run(inputs("budget.yaml"));
  const choices = [
    ["Cluster", "Group by", "schedlab/pool"],
    ["Profile", "Profile", "packer"],
    ["Compare", "Compare with", "1.31"],
    ["Capacity", "Add nodes", "like w-1"],
    ["Capacity", "to place", "default/deployment/web"],
    ["Resilience", "Lose each", "node"],
  ] as const;
  for (const [view, name, value] of choices) {
    await playground.show(view);
    await select(page, name).selectOption(value);
  }
  for (const [view, name, value] of choices) {
    await playground.show(view);
    await expect(select(page, name)).toHaveValue(value);
  }
});

/** Each pod's node in Cluster, or "Unschedulable". */
async function placesOf(playground: Playground) {
  await playground.show("Cluster");
  await playground.settled();
  const chips = await playground
    .region("Nodes and pods")
    .locator(".chip")
    .evaluateAll((all) =>
      all.map((chip) => [
        chip.getAttribute("title")?.replace(/^default\/|\n.*/g, ""),
        chip.closest(".card")?.getAttribute("aria-label") ?? "Unschedulable",
      ]),
    );
  return Object.fromEntries(chips);
}

test("both sides of Compare are what Cluster shows", async ({ playground }) => {
  await playground.run(inputs("nodes.yaml", "app.yaml"));
  const pinned = Object.values(await placesOf(playground));
  await playground.show("Compare");
  await playground.button("Pin this run").click();
  await playground.open(inputs("packing.yaml"));
  const now = await placesOf(playground);
  await playground.show("Compare");
  const rows = playground.region("Changes").locator("tbody tr");
  await expect(rows.first()).toBeVisible();
  const changes = await rows.evaluateAll((all) =>
    all.map((row) => [...row.children].map((cell) => cell.textContent)),
  );
  for (const [pod, , , node] of changes) expect(node, String(pod)).toBe(now[String(pod)]);
  // To take the changes back gives what was pinned.
  const before = { ...now, ...Object.fromEntries(changes.map(([pod, , node]) => [pod, node])) };
  expect(Object.values(before).sort()).toEqual(pinned.sort());
  const pending = Object.values(now).filter((node) => node === "Unschedulable").length;
  await expect(
    playground.region("Footprint").getByRole("row", { name: "Pods without a place" }),
  ).toContainText(new RegExp(`${pending || "same"}$`));
});

test("Compare says what is only luck", async ({ playground }) => {
  await playground.run({ "all.yaml": nodePool(50, 4) + podYaml("a", 1) });
  await playground.show("Compare");
  await playground.button("Pin this run").click();
  await playground.button("Next seed").click();
  await expect(playground.region("Comparison")).toContainText(/1 moved.*That is luck.*the seed chose/);
});

test("a release is never compared with itself", async ({ playground, page }) => {
  await playground.show("Compare");
  await select(page, "Compare with").selectOption("1.36");
  await select(page, "Kubernetes").selectOption("1.36");
  await expect(select(page, "Compare with")).toHaveValue("1.34");
  await expect(playground.region("Comparison")).toHaveAttribute("aria-busy", "false");
  await expect(playground.region("Footprint").getByRole("columnheader")).toHaveText([
    "Measure",
    "1.34",
    "1.36",
  ]);
});

test("Compare has the command's notes, and a reason for every move", async ({ playground }) => {
  await playground.run({ "dump.json": stored.list(stored.node("real"), stored.pod("runs", "1", "real")) });
  await playground.show("Compare");
  await playground.button("Pin this run").click();
  await playground.open(inputs("packing.yaml"));
  await expect(playground.region("Comparison")).toContainText(
    "no scheduler moves the pods that the input has",
  );

  await playground.example("One pod fits nowhere");
  const cluster = (nodes: number) => nodePool(nodes, 4, ZONES) + deployment("web", 200, 1);
  await playground.run({ "all.yaml": cluster(150) });
  await playground.show("Compare");
  await playground.button("Pin this run").click();
  await playground.write(cluster(151));
  await expect(playground.region("Comparison")).toContainText("scores only a sample");
  await playground.open(inputs("packing.yaml"));
  await playground.button("Show more changes").click();
  await expect(playground.region("Changes").locator("tbody tr").nth(55)).toContainText(
    /Moved.*(scores|tied|Insufficient|examined)/,
  );
});

test("Capacity answers as a number is typed, and adds workers", async ({ playground, page }) => {
  const controlPlane = {
    labels: { "node-role.kubernetes.io/control-plane": "" },
    taints: [{ key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule" }],
  };
  await playground.run({
    "dump.json": stored.list(
      stored.node("a-control", "4", controlPlane),
      stored.node("b-odd", "2"),
      stored.node("c"),
      stored.node("d"),
    ),
    "web.yaml": deployment("web", 2, 1),
  });
  await playground.show("Capacity");
  await expect(select(page, "Add nodes")).toHaveValue("like c");
  await select(page, "to place").selectOption("deployment/web");
  await expect(page.getByText("None: every pod has a place")).toBeVisible();
  const replicas = page.getByRole("spinbutton", { name: "with replicas" });
  await replicas.clear();
  await replicas.pressSequentially("200", { delay: 60 });
  await expect(page.getByText("Add 48 nodes to place 190 of 190")).toBeVisible();
  await playground.show("Cluster");
  await playground.show("Capacity");
  await expect(replicas).toHaveValue("200");
});

test("Capacity measures a Job where there is nothing else", async ({ playground, page }) => {
  await playground.run(inputs("jobs.yaml"));
  await playground.show("Capacity");
  await expect(playground.region("Room for replicas").getByRole("cell")).toHaveText([
    "2",
    "238",
    /Insufficient cpu/,
  ]);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("Resilience tells which pods have no place even once the node is deleted, and names all", async ({
  playground,
}) => {
  const set = (name: string, spec: string) =>
    deployment(name, 1, 0)
      .replace("Deployment", "StatefulSet")
      .replace("containers:", `${spec}\n      containers:`);
  const inZoneA = "{topology.kubernetes.io/zone: zone-a}";
  const preferring = `affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [zone-a]}]}}]}}`;
  await playground.run({
    "all.yaml":
      nodePool(2, 10, ZONES) +
      set("tied", `nodeSelector: ${inZoneA}`) +
      set("free", preferring) +
      deployment("web", 20, 1),
  });
  await playground.show("Resilience");
  const loss = playground.region("Each loss").getByRole("row", { name: /^zone-a/ });
  await expect(loss).toContainText("free-0: not replaced until the node is deleted");
  await expect(loss).toContainText("tied-0: not replaced, and deleting the node does not help");
  const web = loss.getByRole("paragraph").filter({ hasText: "no replacement fits" });
  await web.getByRole("button", { name: "7 more" }).click();
  await expect(web.getByText(/^web-/)).toHaveCount(10);
});
