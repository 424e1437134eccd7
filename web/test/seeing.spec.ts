import { expect } from "@playwright/test";
import { deployment, nodePool, podYaml, SCENARIO, test, ZONES } from "./page";

test("nodes are grouped by zone or any label, with their requests, taints and pods", async ({
  playground,
  page,
}) => {
  const groups = playground.region("Nodes and pods").getByRole("heading");
  await expect(groups).toHaveText(["Pending", "zone-a", "zone-b"]);
  await expect(playground.node("gpu-0")).toContainText(/cpu\s*0 \/ 16.*dedicated=gpu:NoSchedule/);
  await expect(
    page.getByRole("listitem").filter({ has: page.getByRole("button", { name: "default/web" }) }),
  ).toContainText(/cpu\s*2.5 \/ 4\s*memory\s*4Gi \/ 16Gi/);

  await playground.run({
    "disks.yaml": `${nodePool(2, 4, "labels: {disk: ssd}")}---\n${nodePool(1, 4).replace("name: pool", "name: plain")}`,
  });
  await page.getByRole("combobox", { name: "Group by" }).selectOption("disk");
  await expect(groups).toHaveText(["Pending", "ssd", "Without the label"]);
});

test("each reason in the grid leads to the line behind it", async ({ playground, page }) => {
  const row = (node: string) => playground.region("Filters").getByRole("row", { name: node });
  await expect(row("general-0").getByRole("cell").first()).toContainText("Insufficient cpu");
  await expect(row("general-0").getByRole("img", { name: "Passes" })).toHaveCount(2);
  await row("general-0").getByRole("button", { name: "workloads.yaml" }).click();
  await expect(page.locator(".cm-marked")).toContainText("requests: {cpu: 2, memory: 1Gi}");
  await row("gpu-0").getByRole("button", { name: "nodes.yaml" }).click();
  await expect(page.locator(".cm-marked")).toContainText("key: dedicated");
});

test("a rule's note is shown, as the command prints it", async ({ playground }) => {
  await playground.write(podYaml("web", 5).replace("requests", "limits"));
  await expect(playground.details).toContainText(
    "No cpu request is written, so the limit counts as the request.",
  );
});

test("a placed pod shows its scores and its tie", async ({ playground, page }) => {
  await playground.pod("web").click();
  await expect(playground.details).toContainText("The seed chose among 2 nodes");
  const scores = playground.region("Scores");
  await expect(scores.locator("summary")).toHaveText([/Chosen/, /Tied/]);
  await scores.locator("summary").first().click();
  await expect(page.getByRole("row", { name: /^TaintToleration/ }).getByRole("cell")).toHaveText([
    "0",
    "100",
    "300",
  ]);
});

test("a preemptor and its victim lead to each other", async ({ playground }) => {
  await playground.run({
    "all.yaml":
      nodePool(1, 2) +
      podYaml("batch", 2, "  nodeName: pool-0\nstatus: {phase: Running}") +
      podYaml("urgent", 2, "  priorityClassName: system-cluster-critical"),
  });
  await expect(playground.region("Preemption").getByRole("row", { name: "pool-0" })).toContainText(
    /batch.*Chosen/,
  );
  await playground.details.getByRole("button", { name: "batch" }).first().click();
  await expect(playground.details).toContainText(/Preempted.*Made room for\s*urgent/);
});

test("the verdicts of the kubelet and of an extender show", async ({ playground, page }) => {
  await playground.example("A pod names its node and is refused");
  await expect(playground.details).toContainText("Refused it: OutOfcpu");
  await playground.example("An extender has the last word");
  await expect(
    playground.region("Filters").getByRole("columnheader", { name: /^Extender http/ }),
  ).toBeVisible();
  await playground
    .region("Filters")
    .getByRole("row", { name: "new-0" })
    .getByRole("button", { name: "scheduler.yaml" })
    .click();
  await expect(page.locator(".cm-marked")).toContainText("the team's share is used up");
  await playground.pod("train").click();
  await expect(playground.region("Scores").getByRole("list")).toContainText("http");
});

test("the timeline and the cluster go through steps, attempts and events", async ({ playground, page }) => {
  await playground.run({
    "all.yaml": `${nodePool(2, 2, ZONES) + deployment("web", 2, 2)}---\n${SCENARIO}steps:\n- drain: {node: pool-0}\n- uncordon: {node: pool-0}\n`,
  });
  await expect(playground.summary).toHaveText("2 placed");
  await playground.button("Previous step").click();
  await expect(playground.node("pool-0")).toContainText("Cordoned");
  await page.getByRole("list", { name: "Pending pods" }).getByRole("button").click();
  await expect(playground.details).toContainText(/Unschedulable.*1 node\(s\) were unschedulable/);
  const follow = async (node: string, line: string) => {
    await playground
      .region("Filters")
      .getByRole("rowgroup")
      .filter({ hasText: node })
      .getByRole("button", { name: "all.yaml" })
      .first()
      .click();
    await expect(page.locator(".cm-marked")).toContainText(line);
  };
  await follow("pool-1", "requests: {cpu: 2}");

  await playground.show("Timeline");
  await playground.button("Previous step").click();
  const current = playground.region("Steps and events").locator("[aria-current=true]");
  await playground
    .button(/Scheduled/)
    .first()
    .click();
  await expect(
    playground.details.getByRole("list", { name: "Pending pods" }).getByRole("listitem"),
  ).toHaveCount(2);
  await expect(playground.region("Scores")).toContainText("Chosen");
  await page.keyboard.press("ArrowUp");
  await expect(current).toContainText("Created");
  await playground.button("Next step").click();
  await expect(current).toContainText(/Step 1.*drain/);
  await playground
    .button(/FailedScheduling/)
    .first()
    .click();
  await expect(playground.region("Filters")).toContainText("NodeUnschedulable");
  await follow("pool-0", "drain: {node: pool-0}");
});
