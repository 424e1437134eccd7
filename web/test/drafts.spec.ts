import { expect, type Page } from "@playwright/test";
import { nodePool, Playground, podYaml, test } from "./page";

const saved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();
const listed = (page: Page) => page.getByRole("dialog").getByRole("listitem");

test("a draft survives a reload, an example, and its own deletion until the list is closed", async ({
  playground,
  page,
}) => {
  await playground.write(podYaml("mine", 1));
  await page.getByRole("textbox", { name: "Title" }).fill("My work");
  await saved(page);
  await page.reload();
  await expect(playground.editor).toContainText("name: mine");

  await playground.example("An urgent pod makes room");
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Title" })).toHaveValue("An urgent pod makes room");
  await playground.button("Drafts").click();
  await expect(listed(page)).toHaveText([/My work/]);
  await playground.button("Delete My work").click();
  await expect(listed(page)).toHaveCount(0);
  await playground.button("Undo").click();
  await playground.button(/^My work/).click();
  await expect(playground.pod("mine")).toBeVisible();
});

test("two tabs that edit one draft keep both versions", async ({ playground, page, context }) => {
  await playground.write(podYaml("common", 1));
  await saved(page);
  const other = new Playground(await context.newPage());
  await other.page.goto("./");
  await expect(other.editor).toContainText("common");
  await other.write(podYaml("theirs", 1));
  await expect(other.pod("theirs")).toBeVisible();
  await saved(other.page);
  await playground.write(podYaml("ours", 1));
  await expect(playground.pod("ours")).toBeVisible();
  await saved(page);

  await page.reload();
  await expect(playground.editor).toContainText("ours");
  await other.page.reload();
  await expect(other.editor).toContainText("theirs");
});

// The record below is what users' browsers hold. Do not change it to suit the page.
test("a draft of format 1 opens, beside records that the page cannot read", async ({ playground, page }) => {
  const draft = {
    format: 1,
    id: "1-2-3",
    revision: 4,
    saved: 1_700_000_000_000,
    title: "Stored",
    files: [
      { name: "nodes.yaml", content: nodePool(1, 4) },
      { name: "pods.yaml", content: podYaml("first", 1) + podYaml("second", 1) },
    ],
    kubernetes: "1.32",
    seed: 7,
    selection: "default/second",
    active: "pods.yaml",
  };
  await page.evaluate(async (draft) => {
    const opening = indexedDB.open("schedlab");
    await new Promise((done) => opening.addEventListener("success", done));
    const store = opening.result.transaction("drafts", "readwrite").objectStore("drafts");
    store.put(draft, draft.id);
    store.put({ format: 2 }, "later");
    store.put("damaged", "damaged");
    await new Promise((done) => store.transaction.addEventListener("complete", done));
  }, draft);
  await playground.button("Drafts").click();
  await expect(listed(page)).toHaveText([/Stored/]);
  await playground.button(/^Stored/).click();
  await expect(playground.editor).toContainText("name: first");
  await expect(playground.details.getByRole("heading", { name: "second" })).toBeVisible();
  await expect(page.getByRole("combobox", { name: "Kubernetes" })).toHaveValue("1.32");
  await expect(page.getByRole("spinbutton", { name: "Seed" })).toHaveValue("7");
  await playground.show("steps.yaml");
  await expect(playground.editor).toContainText("seed: 7");
});

test("an attached file of format 1 opens, is stored once through edits, and goes with its draft", async ({
  playground,
  page,
}) => {
  const records = (nodes?: string) =>
    page.evaluate(async (nodes) => {
      const opening = indexedDB.open("schedlab");
      await new Promise((done) => opening.addEventListener("success", done));
      const store = opening.result.transaction("drafts", "readwrite").objectStore("drafts");
      const files = [
        { name: "dump.yaml", content: new Blob([nodes ?? ""]) },
        { name: "pods.yaml", content: "" },
      ];
      if (nodes) store.put({ format: 1, id: "1", revision: 1, saved: 1, title: "Stored", files }, "1");
      const keys = store.getAllKeys();
      await new Promise((done) => store.transaction.addEventListener("complete", done));
      return keys.result;
    }, nodes);
  await records(nodePool(1, 4));
  await page.reload();
  await playground.button("Drafts").click();
  await playground.button(/^Stored/).click();
  await playground.show("pods.yaml");
  await playground.write(podYaml("one", 1));
  await saved(page);
  const keys = await records();
  expect(keys).toEqual(["1", ["1", expect.any(String)]]);

  await page.reload();
  await playground.write(podYaml("two", 1));
  await expect(playground.node("pool-0")).toContainText("two");
  await saved(page);
  expect(await records()).toEqual(keys);
  await playground.button("Drafts").click();
  await playground.button("Delete Stored").click();
  await expect.poll(records).toEqual([]);
});

test("a browser that stores nothing says so, and still keeps drafts until a reload", async ({
  playground,
  page,
}) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new Error("Storage is blocked.");
    };
  });
  await page.reload();
  await playground.write(podYaml("mine", 1));
  await expect(page.getByText("did not save the draft")).toContainText("Storage is blocked.");
  await playground.example("An urgent pod makes room");
  await playground.button("Drafts").click();
  await playground.button(/^One pod fits nowhere/).click();
  await expect(playground.pod("mine")).toBeVisible();
});
