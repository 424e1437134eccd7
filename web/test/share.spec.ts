import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { nodePool, podYaml, test } from "./page";

const root = join(import.meta.dirname, "../..");
const COMMAND = join(root, "build/bin/schedlab");
const STORED_LINK = readFileSync(join(root, "fixtures/promises/v1.link"), "utf8").trim().replace(/.*#/, "#");
const STORED_FILE = readFileSync(join(root, "fixtures/promises/v1.json"));

const SCENARIO = `${nodePool(3, 2)}${podYaml("ledger", 1)}${podYaml("payroll", 3)}${podYaml("audit", 4)}---
{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}
`;

const command = (...args: string[]) => execFileSync(COMMAND, args, { encoding: "utf8", stdio: "pipe" });
const contentsOf = (link: string) =>
  inflateSync(Buffer.from(String(link.split(".").at(-2)), "base64url")).toString();
const dialogOf = (page: Page) => page.getByRole("dialog");
const linkOf = (page: Page) => dialogOf(page).getByRole("textbox", { name: "Link" }).inputValue();

async function share(page: Page) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(dialogOf(page).getByText("What is shared")).toBeVisible();
}

async function save(page: Page, button: string) {
  const download = page.waitForEvent("download");
  await dialogOf(page).getByRole("button", { name: button }).click();
  return (await download).path();
}

async function openShared(page: Page, buffer: Buffer) {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (await chooser).setFiles({ name: "scenario.json", mimeType: "application/json", buffer });
}

async function exportedResult(page: Page) {
  await share(page);
  const json = readFileSync(await save(page, "Result as JSON"), "utf8");
  await page.keyboard.press("Escape");
  return json;
}

test("a waiting pod shows the cause behind it, and its short link does too", async ({ playground, page }) => {
  const sick = `---
apiVersion: v1
kind: Node
metadata: {name: sick}
spec: {taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]}
status:
  allocatable: {cpu: 8, memory: 8Gi, pods: 9}
  conditions: [{type: DiskPressure, status: "True", message: kubelet has disk pressure}]
`;
  await playground.run({ "mine.yaml": SCENARIO + sick });
  await playground.pod("audit").click();
  await expect(page.locator(".root-cause")).toContainText(
    /sick has DiskPressure=True.*kubelet has disk pressure/,
  );
  await expect(page.locator(".fixes li").first()).toContainText(/Relieve the DiskPressure of sick.*Risk: /);
  await playground.button("Short link").click();
  await expect(dialogOf(page)).toContainText("gives the same explanation");
  const link = await linkOf(page);
  expect(contentsOf(link)).not.toMatch(/ledger|payroll/);
  expect(command("explain", "audit", link)).toContain("sick has DiskPressure=True");

  await dialogOf(page).getByLabel("Only what audit needs").uncheck();
  await expect(dialogOf(page)).toContainText("has the same outcome");
  expect(contentsOf(await linkOf(page))).toContain("payroll");
});

test("a link gives the same result and selection in a fresh profile, and in the command", async ({
  playground,
  page,
  browser,
}) => {
  await playground.run({ "mine.yaml": SCENARIO });
  await playground.pod("audit").click();
  await share(page);
  await expect(dialogOf(page)).toContainText("has the same outcome");
  const link = await linkOf(page);
  const json = readFileSync(await save(page, "Result as JSON"), "utf8");
  expect(command("run", link, "-o", "json")).toBe(json);

  const other = await (await browser.newContext()).newPage();
  await other.goto(link);
  await expect(other.getByRole("heading", { name: "audit" })).toBeVisible();
  expect(await exportedResult(other)).toBe(json);
  await other.context().close();
});

test("secrets are hidden by default, and names on request", async ({ playground, page }) => {
  await playground.run({ "mine.yaml": SCENARIO });
  await share(page);
  await expect(dialogOf(page)).toContainText("1 Secret left out");
  expect(contentsOf(await linkOf(page))).toContain("payroll");
  expect(contentsOf(await linkOf(page))).not.toContain("hunter2");

  await page.getByRole("checkbox", { name: "Hide what may be secret" }).uncheck();
  expect(contentsOf(await linkOf(page))).toContain("hunter2");

  await page.getByRole("checkbox", { name: "Replace names too" }).check();
  expect(contentsOf(await linkOf(page))).not.toMatch(/hunter2|payroll|mine/);
  await dialogOf(page).getByText("What is shared").click();
  await expect(dialogOf(page).getByRole("heading", { name: "file-1.yaml" })).toBeVisible();
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  }
});

test("no export has a credential, wherever it stands", async ({ playground, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const secrets = `---
{apiVersion: v1, kind: Pod, metadata: {name: vault, annotations: {hunter2: hunter2}}, spec: {containers: [
  {name: app, image: "me:hunter2@registry/app", env: [{name: hunter2, value: hunter2}]}]}}
---
{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration,
 extenders: [{urlPrefix: "https://host/hunter2", filterVerb: "filter?key=hunter2"}]}
`;
  await playground.run({ "mine.yaml": SCENARIO + secrets });
  await share(page);
  await page.getByRole("button", { name: "Copy Markdown" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  for (const exported of [
    contentsOf(await linkOf(page)),
    await page.evaluate(() => navigator.clipboard.readText()),
    readFileSync(await save(page, "Result as JSON"), "utf8"),
    readFileSync(await save(page, "Scenario file"), "utf8"),
  ]) {
    expect(exported).toContain("vault");
    expect(exported).not.toContain("hunter2");
  }
});

test("it says when hiding changes the outcome", async ({ playground, page }) => {
  await playground.run({ "mine.yaml": `${SCENARIO}---\na: 'b\n` });
  await share(page);
  await expect(dialogOf(page)).toContainText("a different outcome");
  await expect(dialogOf(page).getByRole("listitem")).toHaveText("errors of the kind syntax: 0 instead of 1");
});

test("Markdown for an issue has the result and the link", async ({ playground, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await playground.run({ "mine.yaml": SCENARIO });
  await share(page);
  await page.getByRole("button", { name: "Copy Markdown" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toContain(
    "| `default/payroll` | Unschedulable | `0/3 nodes are available: 3 Insufficient cpu.",
  );
  expect(markdown).toContain(`(${await linkOf(page)})`);
});

test("a long link offers a file, which the page and the command open", async ({ playground, page }) => {
  const pods = Array.from({ length: 200 }, () => podYaml(`p${randomBytes(20).toString("hex")}`, "10m"));
  await playground.run({ "mine.yaml": nodePool(3, 2) + pods.join("") });
  await share(page);
  await expect(dialogOf(page)).toContainText("chat tools may cut it");
  const file = await save(page, "Save as a file");
  await page.goto(`./${STORED_LINK}`);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("heading", { name: "report" })).toBeVisible();

  await openShared(page, readFileSync(file));
  await expect(playground.summary).toContainText("200");
  expect(await exportedResult(page)).toBe(command("run", file, "-o", "json"));
});

test("version 1 always opens, with every option, and leaves a draft as it was", async ({
  playground,
  page,
}) => {
  const expected = command("run", join(root, "fixtures/promises/v1.json"), "-o", "json");
  await playground.run({ "mine.yaml": SCENARIO });
  await expect(playground.pod("payroll")).toBeVisible();
  await page.goto(`./${STORED_LINK}`);
  await expect(page.getByRole("heading", { name: "report" })).toBeVisible();
  expect(await exportedResult(page)).toBe(expected);

  await page.reload();
  await expect(page.getByRole("heading", { name: "report" })).toBeVisible();
  await page.getByRole("button", { name: "Drafts" }).click();
  await dialogOf(page)
    .getByRole("button", { name: /^mine\.yaml/ })
    .click();
  await expect(playground.pod("payroll")).toBeVisible();

  await openShared(page, STORED_FILE);
  await expect(page.getByRole("heading", { name: "report" })).toBeVisible();
});

test("a bad link is refused with its cause, and changes nothing", async ({ playground, page }) => {
  const before = await playground.summary.innerText();
  for (const [fragment, cause] of [
    [STORED_LINK.slice(0, -20), "the link is cut off"],
    [STORED_LINK.slice(0, -60) + STORED_LINK.slice(-52), "the link is damaged"],
    [STORED_LINK.replace("v1", "v2"), "format v2"],
    [`#v1.${deflateSync(Buffer.alloc(33 << 20)).toString("base64url")}.end`, "more than 32 MiB"],
  ]) {
    await page.goto(`./${fragment}`);
    await expect(dialogOf(page).getByRole("alert")).toContainText(String(cause));
    await page.keyboard.press("Escape");
    await expect(dialogOf(page)).toBeHidden();
  }
  expect(await playground.summary.innerText()).toBe(before);
});

test("markup in a link stays text", async ({ playground, page }) => {
  const markup = `<img src=x onerror="throw 1">`;
  const scenario = { ...JSON.parse(STORED_FILE.toString()), selection: { pod: markup } };
  scenario.files.push({ name: markup, text: podYaml(`'${markup}'`, 1) });
  await page.goto(`./#v1.${deflateSync(JSON.stringify(scenario)).toString("base64url")}.end`);
  await expect(playground.diagnostics).toContainText(markup);
  await share(page);
  await dialogOf(page).getByRole("checkbox", { name: "Hide what may be secret" }).uncheck();
  await expect(dialogOf(page)).toContainText("can read all of your files");
  await dialogOf(page).getByText("What is shared").click();
  await expect(dialogOf(page).getByRole("heading", { name: markup })).toBeVisible();
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("schedlab serve loads the files, and again once they change", async ({ page }) => {
  const file = test.info().outputPath("served.yaml");
  writeFileSync(file, nodePool(1, 2) + podYaml("first", 3));
  const server = spawn(COMMAND, ["serve", file, "--port", "0", "--page-dir", join(root, "web/dist")]);
  try {
    const [line] = await once(server.stdout, "data");
    await page.goto(String(line).replace(/.* /, ""));
    await expect(page.getByRole("heading", { name: "first" })).toBeVisible();

    await page.getByRole("textbox", { name: "Title" }).fill("Edited");
    await expect(page.getByText("Saved", { exact: true })).toBeVisible();
    await page.reload();
    await expect(page.getByRole("heading", { name: "first" })).toBeVisible();
    await expect(page.getByRole("textbox", { name: "Title" })).toHaveValue("Edited");

    writeFileSync(file, nodePool(1, 2) + podYaml("second", 3));
    await page.reload();
    await expect(page.getByRole("heading", { name: "second" })).toBeVisible();
  } finally {
    server.kill();
  }
});
