// Each example's Try line is carried out, and what it promises is checked.

import { readdirSync, readFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";
import { type Playground, test } from "./page";

const FOLDER = new URL("../../fixtures/examples/", import.meta.url);
const EXAMPLES = readdirSync(FOLDER).map((name) => {
  const text = readFileSync(new URL(name, FOLDER), "utf8");
  return { title: String(/^# (.*)/.exec(text)?.[1]), line: String(/^# Try: (.*)/m.exec(text)?.[1]) };
});

type Check = (playground: Playground) => [Locator, RegExp | string];

const counts =
  (text: string): Check =>
  ({ summary }) => [summary, text];
const on =
  (node: string, pods: RegExp): Check =>
  (playground) => [playground.node(node).locator(".chips"), pods];
const listed =
  (list: string, text: RegExp): Check =>
  ({ page }) => [page.getByRole("list", { name: list }).first(), text];
const pool =
  (facts: RegExp): Check =>
  ({ page }) => [page.locator(".pool-facts").first(), facts];
const gone = (pods: RegExp) => listed("Refused or removed pods", pods);
const waiting = (pods: RegExp) => listed("Why pods wait", pods);

const inConstraint = (field: string): Edit => [
  "workloads.yaml",
  /( +)whenUnsatisfiable.*\n/,
  `$&$1${field}\n`,
];

type Edit = [file: string, from: string | RegExp, to: string];

/** By the line itself, so that it cannot change alone. */
const TRIALS: Record<string, [Edit, ...Check[]]> = {
  "remove the nodeName of `db`. It gets the disk, and `cache` waits.": [
    ["workloads.yaml", "  nodeName: general-0\n", ""],
    waiting(/cache-0.*didn't find available persistent volumes/),
    on("general-0", /^db$/),
  ],
  "give both claims the class `delayed`, and `db` runs.": [
    ["workloads.yaml", /at-once(?=\n.*\n {2}resources)/g, "delayed"],
    counts("1 placed"),
  ],
  "give `agent` `priorityClassName: node-agent`, and `batch` goes.": [
    ["workloads.yaml", "      containers:", "      priorityClassName: node-agent\n$&"],
    gone(/^batch Preempted$/),
    on("general-0", /^agent/),
  ],
  "change 40Gi to 20Gi in the selector, and all three run.": [
    ["workloads.yaml", '"40Gi"', '"20Gi"'],
    counts("3 placed"),
  ],
  "move nic-1 to the bus pci0, and both run.": [
    ["nodes.yaml", /(nic-1\n.*)pci1/, "$1pci0"],
    counts("2 placed"),
  ],
  "ask for the profile 3g.20gb in place of 7g.40gb, and `train` runs.": [
    ["workloads.yaml", '== "7g.40gb"', '== "3g.20gb"'],
    counts("2 placed"),
  ],
  "add `status: Error` to its first filter rule, and `train` stops.": [
    ["scheduler.yaml", "too old}", "too old, status: Error}"],
    waiting(/train/),
  ],
  "raise the pool's count to 3, and all three start.": [
    ["nodes.yaml", "count: 2", "count: 3"],
    counts("3 placed"),
  ],
  "remove the priorityClassName of `agent`, and it is refused.": [
    ["workloads.yaml", /.*priorityClassName: .*\n/, ""],
    gone(/^agent OutOfcpu$/),
  ],
  "remove its nodeName, and it finds the empty general-1.": [
    ["workloads.yaml", /(pinned}\nspec:\n).*\n/, "$1"],
    on("general-1", /^pinned$/),
  ],
  "remove the nodeName of `agent`, and `batch` goes instead.": [
    ["workloads.yaml", /(agent}}\nspec:\n).*\n/, "$1"],
    gone(/^batch Preempted$/),
  ],
  "remove `configMap` from the Scenario, and each node gets one.": [
    ["steps.yaml", /configMap: .*\n/, ""],
    on("general-0", /^(web|api)$/),
    on("general-1", /^(web|api)$/),
  ],
  "remove the SameRack predicate, and `shop-1` goes to rack b.": [
    ["scheduler.yaml", /.*SameRack\n.*\n.*\n/, ""],
    on("rack-b-0", /^shop-1$/),
  ],
  "write 400Mi, and only two fit.": [
    ["workloads.yaml", "memory: 400m", "memory: 400Mi"],
    counts("2 placed 3 Pending"),
  ],
  "lower its cpu request to 1, and it fits.": [["workloads.yaml", "cpu: 2,", "cpu: 1,"], counts("3 placed")],
  "remove the affinity of `checkout`, and it evicts `batch`.": [
    ["workloads.yaml", / {2}affinity:\n( {4}.*\n)*/, ""],
    gone(/^batch Preempted$/),
    on("general-0", /^checkout$/),
  ],
  "let both ask for `example.com/gpu`, and `batch` goes.": [
    ["workloads.yaml", /shared-gpu/g, "gpu"],
    gone(/^batch Preempted$/),
    on("general-0", /^urgent$/),
  ],
  "set minAvailable to 0, and `cache` goes instead.": [
    ["workloads.yaml", "minAvailable: 1", "minAvailable: 0"],
    gone(/^cache Preempted$/),
  ],
  "leave `priority` out, and both pods run.": [
    ["workloads.yaml", /.*priority: 500\n/, ""],
    counts("2 placed"),
  ],
  "add `strategy: {rollingUpdate: {maxUnavailable: 1}}`. It ends.": [
    ["workloads.yaml", "  replicas: 3\n", "$&  strategy: {rollingUpdate: {maxUnavailable: 1}}\n"],
    counts("3 placed"),
  ],
  "move `proxy` after `migrate`, and `web` fits.": [
    ["workloads.yaml", /( +- name: proxy\n(?:.*\n){4})((?:.*\n){4})/, "$2$1"],
    counts("1 placed"),
  ],
  "add `matchLabelKeys: [pod-template-hash]`, and they stay apart.": [
    inConstraint("matchLabelKeys: [pod-template-hash]"),
    on("small-0", /^web…\w{5}$/),
    on("large-0", /^web…\w{5}$/),
  ],
  "set `nodeTaintsPolicy: Honor` on the constraint, and both run.": [
    inConstraint("nodeTaintsPolicy: Honor"),
    counts("6 placed"),
  ],
  "set `minDomains: 2` on the constraint, and one replica waits.": [
    inConstraint("minDomains: 2"),
    counts("1 placed 1 Pending"),
  ],
  "set `nodeTaintsPolicy: Honor` on the constraint, and all run.": [
    inConstraint("nodeTaintsPolicy: Honor"),
    counts("7 placed"),
  ],
  "add `labelSelector: {matchLabels: {app: web}}`, and they spread.": [
    inConstraint("labelSelector: {matchLabels: {app: web}}"),
    on("small-0", /^(web…\w{5}){2}$/),
  ],
  "raise the pool's count to 2, and the third replica runs.": [
    ["nodes.yaml", "count: 1", "count: 2"],
    counts("3 placed"),
  ],
  "lower its cpu request to 3500m, and the pool grows for it.": [
    ["workloads.yaml", "cpu: 3800m", "cpu: 3500m"],
    pool(/1 added/),
    counts("5 placed"),
  ],
  "remove the `volumes` of `cache`, and one more node goes.": [
    ["workloads.yaml", / +volumes: .*\n/, ""],
    pool(/2 removed/),
  ],
  "raise the replicas of `db` to 2, and every node is replaced.": [
    ["workloads.yaml", "replicas: 1", "replicas: 2"],
    pool(/3 added · 3 removed/),
    counts("5 placed"),
  ],
};

/** A step that fails is the surprise of these, and of no other. */
const FAILING = ["A budget stalls an upgrade"];

// The editor draws only the lines in view.
test.use({ viewport: { width: 1440, height: 1900 } });

for (const { title, line } of EXAMPLES) {
  test(`${title}: ${line}`, async ({ playground, page }) => {
    const trial = TRIALS[line];
    if (!trial) throw new Error("Nothing carries out this line.");
    const [[file, from, to], ...checks] = trial;
    await playground.example(title);
    await expect(playground.editor).toContainText(line);
    await expect(playground.summary).toHaveText(
      FAILING.includes(title) ? /^\d+ placed 1 step failed/ : /^\d+ placed(?!.*failed)/,
    );
    await expect(playground.details.getByRole("heading").first()).toBeVisible();
    const [part, promised] = (checks[0] as Check)(playground);
    await expect(
      part.filter({ hasText: typeof promised === "string" ? new RegExp(`^${promised} $`) : promised }),
    ).toHaveCount(0);

    await playground.show(file);
    await playground.write((await playground.text()).replace(from, to));
    for (const [part, promised] of checks.map((check) => check(playground)))
      await expect(part).toHaveText(promised);
    await expect(page.getByRole("img", { name: "has errors" })).toHaveCount(0);
  });
}

test("the gallery has every example, each on one line", async ({ playground, page }) => {
  await playground.button("Examples").click();
  const cards = page.getByRole("dialog").locator(".gallery:not(.shelf)").getByRole("listitem");
  await expect(cards).toHaveCount(EXAMPLES.length);
  expect((await cards.getByRole("heading").allTextContents()).sort()).toEqual(
    EXAMPLES.map(({ title }) => title).sort(),
  );
  const heights = await cards.evaluateAll((all) => all.map((one) => one.clientHeight));
  expect(Math.max(...heights)).toBeLessThan(40);
});

test("an example stops at its surprise, and its remedy can be uncommented", async ({ playground, page }) => {
  await playground.example("A drain strands the pods of a hard spread");
  await expect(playground.summary).toHaveText("4 placed 2 Pending");
  await playground.show("steps.yaml");
  await playground.editor.getByText("- apply:").click();
  for (const key of ["Home", "ControlOrMeta+Shift+End", "ControlOrMeta+/"]) await page.keyboard.press(key);
  await expect(playground.summary).toHaveText("6 placed");
});
