// Times the built page in Chromium: npm run bench [-- gallery dump ceiling]

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { preview } from "vite";
import { deployment, dump, emptyCluster } from "./inputs.ts";
import { time } from "./stopwatch.ts";

const EDITS = 10;
/** Between two measurements, for the search for fixes that follows an edit. */
const PAUSE_MILLISECONDS = 400;

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const editor = (page: Page) => page.getByRole("textbox", { name: "Text of the file" });
const summary = (page: Page) => page.getByRole("status", { name: "Summary" });
const settled = (page: Page) => page.locator(".results[aria-busy=false]").waitFor();

function report(what: string, laps: number[], target?: number) {
  const sorted = laps.toSorted((a, b) => a - b).map(Math.round);
  const columns = [sorted[sorted.length >> 1], sorted.at(-1), target ?? ""];
  console.log(what.padEnd(64), ...columns.map((one) => String(one).padStart(7)));
}

/** Types and deletes a digit after the first of these that the file has. */
async function timeEdits(page: Page, ...places: string[]) {
  const text = await editor(page).innerText();
  await editor(page).press("ControlOrMeta+f");
  await page.keyboard.type(places.find((place) => text.includes(place)) ?? "");
  for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);
  const laps = [];
  for (let i = 0; i < EDITS; i++) {
    await page.waitForTimeout(PAUSE_MILLISECONDS);
    laps.push(await time(page, () => page.keyboard.press(i % 2 ? "Backspace" : "1")));
    if (await page.getByText("Stale.").isVisible()) throw new Error("the edit broke the text");
  }
  return laps;
}

/** Of the first few pods that have this in their name. */
async function timeExplanations(page: Page, part: string) {
  await page.getByRole("searchbox", { name: "Find" }).fill(part);
  const matches = page.getByRole("list", { name: "Matches" }).getByRole("button", { name: part });
  const laps = [];
  // The first may be in view already.
  for (let i = 1; i <= 5; i++) {
    await matches.nth(i).waitFor();
    await page.waitForTimeout(PAUSE_MILLISECONDS);
    laps.push(await time(page, () => matches.nth(i).click()));
  }
  return laps;
}

async function open(page: Page, what: string, name: string, text: string, expected: string) {
  const folder = await mkdtemp(join(tmpdir(), "schedlab-"));
  try {
    await writeFile(join(folder, name), text);
    await button(page, "Open").click();
    const start = performance.now();
    await page.locator("input[multiple]").setInputFiles(join(folder, name));
    await summary(page).getByText(expected).or(page.getByRole("alert")).waitFor();
    for (const fault of await page.getByRole("alert").allInnerTexts()) throw new Error(fault);
    report(`${what} (${(text.length / 1e6).toFixed(1)} MB)`, [performance.now() - start]);
  } finally {
    await rm(folder, { recursive: true });
  }
}

const BENCHMARKS: Record<string, (page: Page) => Promise<void>> = {
  async gallery(page) {
    await button(page, "Examples").click();
    const titles = page.getByRole("dialog").getByRole("heading", { level: 4 });
    await titles.first().waitFor();
    const all = await titles.allInnerTexts();
    await page.keyboard.press("Escape");
    for (const title of all) {
      await button(page, "Examples").click();
      await button(page, title).click();
      await settled(page);
      report(`Edit: ${title}`, await timeEdits(page, "{cpu: ", "replicas: ", "image: "), 50);
    }
  },

  async dump(page) {
    await open(
      page,
      "Open a dump of 1,000 nodes and 30,000 pods",
      "dump.json",
      dump(1000, 30_000),
      "30,000 placed",
    );
    await page.getByRole("tab", { name: "workloads.yaml" }).click();
    await editor(page).focus();
    await page.keyboard.insertText(deployment("checkout", 20, "500m") + deployment("ledger", 10, "40"));
    await summary(page).getByText("10 Pending").waitFor();
    report("Edit a Deployment against it", await timeEdits(page, 'cpu: "'), 300);
    report("Explain a pod that was placed", await timeExplanations(page, "checkout-"), 100);
    report("Explain a pod that is Pending", await timeExplanations(page, "ledger-"), 100);
    report("Explain a pod of the dump", await timeExplanations(page, "app-700-"), 100);
  },

  async ceiling(page) {
    await open(
      page,
      "Schedule 150,000 pods on 5,000 nodes",
      "all.yaml",
      emptyCluster(5000, 150_000),
      "150,000 placed",
    );
    report("Explain one of the last of them", await timeExplanations(page, "app-1499-"));
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({ executablePath: process.env.SCHEDLAB_CHROMIUM });
try {
  console.log("Milliseconds".padEnd(64), ...["median", "worst", "target"].map((one) => one.padStart(7)));
  for (const name of wanted) {
    const benchmark = BENCHMARKS[name];
    if (!benchmark) throw new Error(`${name} is not one of ${Object.keys(BENCHMARKS).join(", ")}`);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(600_000);
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await editor(page).waitFor();
    await benchmark(page);
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
