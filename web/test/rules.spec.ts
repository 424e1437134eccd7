import { expect } from "@playwright/test";
import { levelsAt } from "../src/editor/context";
import { expressionIn } from "../src/editor/expression";
import { ruleCompletionsIn } from "../src/editor/rules";
import { offerAt } from "../src/editor/schema";
import { NO_WORDS } from "../src/engine/words";
import { CONFIGURATION, nodePool, podYaml, test, ZONES } from "./page";

const PLUGIN = "apiVersion: schedlab/v1\nkind: StandInPlugin\nmetadata: {name: Mine}\n";

const WORDS = {
  ...NO_WORDS,
  resources: ["cpu", "nvidia.com/gpu"],
  nodeLabels: [{ key: "example.com/disk", values: ["hdd", "ssd"] }],
  podLabels: [{ key: "app", values: ["web"] }],
  names: new Map([["NodePool", ["spot"]]]),
};

function offered(text: string) {
  const begun = expressionIn(text);
  return begun?.rule && ruleCompletionsIn(begun, WORDS)?.choices.map(({ word }) => word);
}

test("completion knows where a rule's expression is, and what it may read there", () => {
  const cases: [string, string[]][] = [
    ["score: node.free.", ["cpu", "memory"]],
    ["score: 1 + node.free['", ["cpu", "memory", "nvidia.com/gpu"]],
    ['score: "pod.requests[', ["'cpu'", "'memory'", "'nvidia.com/gpu'"]],
    ["filter:\n  - when: pod.labels.app == '", ["web"]],
    ["filter:\n  - require: node.labels['example.com/disk'] != '", ["hdd", "ssd"]],
    ["filter: [{reason: no, require: node.pool == '", ["spot"]],
    ["score: >\n  node.pods.filter(p,\n    p.labels.", ["app"]],
    ["score: node.pods.map(p, p.priority).", ["sum", "min", "max"]],
    ["queueSort: node.", []],
    ["permit:\n  - gang: node.", []],
  ];
  for (const [text, words] of cases) expect(offered(PLUGIN + text), text).toEqual(words);
  expect(offered(`${PLUGIN}permit:\n  - when: `)).toEqual(expect.arrayContaining(["pod", "node", "min"]));
  expect(offered(`${PLUGIN}preEnqueue: `)).not.toContain("node");
  expect(offered("kind: StandInExtender\nprioritize: node.")).toContain("free");
  expect(
    offered("kind: Experiment\npolicies:\n  - objects:\n      - kind: StandInPlugin\n        score: pod."),
  ).toContain("duration");
  for (const text of [
    "filter:\n  - ",
    "filter:\n  ",
    "filter: [{when: true, ",
    "score: 1\n",
    "filter:\n  - reason: pod.",
  ])
    expect(offered(PLUGIN + text), text).toBeUndefined();
  expect(offered(`${CONFIGURATION}profiles:\n  - plugins:\n      score: `)).toBeUndefined();
});

test("the fields of a Load and of an Experiment are offered", () => {
  const at = (text: string) => offerAt(levelsAt(text), WORDS).choices.map(({ word }) => word);
  expect(at("kind: Load\nrequests: {cpu: {")).toEqual(expect.arrayContaining(["mean", "oneOf", "p90"]));
  expect(at("kind: Load\ntrace:\n  columns:\n    ")).toContain("arrival");
  expect(at("kind: Experiment\nsweep: {object: ")).toEqual(["nodepool/spot"]);
  expect(at("kind: Experiment\npolicies:\n  - profile:\n      ")).toContain("pluginConfig");
});

test("a rule is completed as it is typed, checked, and explained for each node", async ({
  playground,
  page,
}) => {
  const enabled = `${CONFIGURATION}profiles: [{plugins: {multiPoint: {enabled: [{name: Mine}]}}}]\n`;
  await playground.run({
    "rule.yaml": `${enabled}---\n${PLUGIN}score: 0 + 1`,
    "nodes.yaml": nodePool(2, 4, ZONES) + podYaml("one", 1),
  });
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type(`0${" + 0".repeat(10)} + node.fre`);
  await expect(page.locator(".cm-line", { hasText: "score:" }).locator(".cm-lintRange-error")).toHaveText(
    "node.fre",
  );
  // Near the end of a line too, the pane does not cut the list off.
  await expect(page.getByRole("listbox")).toBeInViewport({ ratio: 0.99 });
  await page.getByRole("option", { name: "free", exact: true }).click();
  await page.keyboard.type(".cpu / 100");
  await expect(playground.region("Expressions").getByRole("row")).toHaveText([
    "NodeValuenode.free.cpu",
    /^pool-\d Chosen504000$/,
    /^pool-\d 504000$/,
  ]);
});
