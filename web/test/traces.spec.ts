import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { EXPERIMENT, figures, openExperiment, TRACE } from "./lab";
import { test } from "./page";

test("a folder gives only the table that its Load names, and the draft keeps it", async ({
  playground,
  page,
}, { outputDir }) => {
  mkdirSync(`${outputDir}/study`, { recursive: true });
  const files = { "lab.yaml": EXPERIMENT, "jobs.csv.gz": gzipSync(TRACE), "salaries.csv": "a,b\n1,2\n" };
  for (const [name, text] of Object.entries(files)) writeFileSync(`${outputDir}/study/${name}`, text);
  await playground.button("Open").click();
  await page.locator("input[webkitdirectory]").setInputFiles(`${outputDir}/study`);
  await expect(figures(playground, "Longest wait").first()).toHaveText("18m00s");
  await playground.saved();
  await page.reload();
  await expect(figures(playground, "Longest wait").first()).toHaveText("18m00s");
  await expect(playground.tabs.filter({ hasText: "csv" })).toHaveText(["study/jobs.csv"]);
});

test("a newer trace replaces its namesake, and a bad row is shown at its line", async ({
  playground,
  page,
}) => {
  await openExperiment(playground);
  await playground.drop({ "jobs.csv": `${TRACE}3m,soon\n`.replaceAll("\n", "\r\n") });
  await expect(playground.diagnostics).toContainText(/soon.*jobs\.csv:5/);
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toHaveText(["3m,soon"]);

  await playground.drop({
    "jobs.csv": `at,runs,note\n${`0m,1m,${"x".repeat(2000)}\n`.repeat(300)}3m,later,\n`,
  });
  await playground.diagnostics.getByRole("button", { name: "jobs.csv:302" }).click();
  await expect(playground.region("Rows").locator(".marked")).toHaveText("3m,later,");
  await expect(playground.tabs.filter({ hasText: "csv" })).toHaveCount(1);
});

test("a new file becomes a trace by its name, and Tab then parts its cells", async ({ playground, page }) => {
  await playground.open({ "lab.yaml": EXPERIMENT.replace("jobs.csv", "jobs.tsv") });
  await expect(playground.diagnostics).toContainText("its trace is not in the input");
  await playground.button("New file").click();
  await playground.fileAction("Rename");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("jobs.tsv");
  await page.keyboard.press("Enter");
  await playground.editor.click();
  for (const cells of ["at runs", "0m 5m", "1m 5m"]) {
    const [first = "", second] = cells.split(" ");
    await page.keyboard.type(first);
    await page.keyboard.press("Tab");
    await page.keyboard.type(`${second}\n`);
  }
  await expect(figures(playground, "Longest wait").first()).toHaveText("4m00s");
});
