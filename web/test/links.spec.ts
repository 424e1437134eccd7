// What a link carries besides the files.

import { randomBytes } from "node:crypto";
import { inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import {
  deployment,
  inputs,
  linkOf,
  nodePool,
  type Playground,
  podYaml,
  SCENARIO,
  test,
  visit,
} from "./page";

const heading = ({ details }: Playground) => details.getByRole("heading").first();

test("a link carries the view, the step and the chosen node or workload", async ({ playground, browser }) => {
  await playground.run({
    ...inputs("six-nodes.yaml"),
    "plan.yaml": `${SCENARIO}steps: [{delete: {node: general-0}}]\n`,
  });
  await playground.button("general-4").first().click();
  let visitor = await visit(browser, await linkOf(playground));
  await expect(heading(visitor)).toHaveText("general-4");
  await visitor.page.close();

  await playground.button("Previous step").click();
  await playground.button(/^shop\/statefulset\/db/).click();
  await playground.show("Resilience");
  await playground.settled();
  visitor = await visit(browser, await linkOf(playground));
  await expect(visitor.region("Each loss")).toBeVisible();
  await expect(visitor.page.getByRole("combobox", { name: "After" })).toHaveValue("0");
  await visitor.show("Cluster");
  await expect(heading(visitor)).toHaveText("shop/statefulset/db");
  await visitor.page.close();
});

test("with names hidden, the chosen node is kept and its name is not", async ({ playground, browser }) => {
  await playground.run({
    "all.yaml": nodePool(5, 4).replace("name: pool", "name: treasury") + deployment("payroll", 1, 1),
  });
  await playground.button("treasury-3").first().click();
  const link = await linkOf(playground, { hideNames: true });
  expect(inflateSync(Buffer.from(String(link.split(".").at(-2)), "base64url")).toString()).not.toMatch(
    /treasury|payroll/,
  );
  const visitor = await visit(browser, link);
  await expect(heading(visitor)).toHaveText(/^n\d+-3$/);
  await visitor.page.close();
});

test("on a phone a link opens on its answer", async ({ playground, browser }) => {
  await playground.run({ "all.yaml": nodePool(12, 4) + podYaml("large", 9) });
  const visitor = await visit(browser, await linkOf(playground), 360);
  await expect(visitor.details.getByText("large is Pending because")).toBeInViewport({ ratio: 1 });
  await expect(visitor.details.getByText("Kubernetes says")).toBeInViewport();
  await visitor.page.close();
});

test("Markdown that cannot hold the link says so", async ({ playground, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const pods = Array.from({ length: 1200 }, () => podYaml(`p${randomBytes(28).toString("hex")}`, "1m"));
  await playground.run({ "all.yaml": nodePool(12, 2) + pods.join("") });
  await playground.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("The Markdown has no link");
  await page.getByRole("button", { name: "Copy Markdown" }).click();
  await expect(playground.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("too large for a link");
});
