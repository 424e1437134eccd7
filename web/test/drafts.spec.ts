import { expect, type Page } from "@playwright/test";
import { nodePool, podYaml, stored, test } from "./page";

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

// These records too are what users' browsers hold.
test("a draft of format 2 opens whole, and goes on under its own id", async ({ playground, page }) => {
  const draft = {
    title: "Stored",
    files: [
      { name: "dump.json", key: "7-8-9" },
      { name: "workloads.yaml", content: podYaml("first", 1) + podYaml("second", 1) },
      { name: "scheduler.yaml", content: "" },
    ],
    namespace: "shop",
    selection: "shop/second",
    format: 2,
    id: "4-5-6",
    revision: 9,
    saved: 1_700_000_000_000,
    active: "workloads.yaml",
  };
  await page.evaluate(
    async ([draft, dump]) => {
      const opening = indexedDB.open("schedlab");
      await new Promise((done) => opening.addEventListener("success", done));
      const store = opening.result.transaction("drafts", "readwrite").objectStore("drafts");
      store.put(draft, draft.id);
      store.put(new Blob([dump]), [draft.id, "7-8-9"]);
      await new Promise((done) => store.transaction.addEventListener("complete", done));
      sessionStorage.setItem("schedlab.open", draft.id);
    },
    [draft, stored.list(stored.node("big"), stored.ballast)] as const,
  );
  await page.reload();
  await expect(playground.tabs).toHaveText(["dump.json", "workloads.yaml", "scheduler.yaml"]);
  await expect(playground.details).toContainText(/shop\/second\s*Scheduled\s*on big/);
  await playground.append("# later");
  await saved(page);
  await page.reload();
  await expect(playground.editor).toContainText("# later");
  await expect(playground.summary).toHaveText("2 placed");
  await playground.button("Drafts").click();
  await expect(listed(page)).toHaveText([/^Stored Open/]);

  await playground.button("Delete Stored").click();
  await playground.button("Undo").click();
  await playground.button(/^Stored/).click();
  await page.reload();
  await expect(playground.node("big")).toContainText("second");
});

test("a reload in the middle of a write loses nothing", async ({ playground, page }) => {
  await playground.append("# first");
  await saved(page);
  // Writes wait for as long as another tab keeps its transaction going.
  const other = await playground.newTab();
  await other.page.evaluate(async () => {
    const opening = indexedDB.open("schedlab");
    await new Promise((done) => opening.addEventListener("success", done));
    const store = opening.result.transaction("drafts", "readwrite").objectStore("drafts");
    const spin = () => store.get("none").addEventListener("success", spin);
    spin();
  });
  await playground.append("# second");
  await playground.append("# third");
  await expect(playground.standing).toHaveText("Saving");
  await page.reload();
  await other.page.close();
  await expect(playground.editor).toContainText(/# first\s*# second\s*# third/);
  await saved(page);
  await playground.button("Drafts").click();
  await expect(listed(page)).toHaveCount(1);
});

test("a full store is said, leaves the last save whole, and is tried again", async ({
  playground,
  page,
  context,
}) => {
  const setFull = (isFull: boolean) =>
    page.evaluate((is) => sessionStorage.setItem("full", is), isFull ? "yes" : "");
  // A browser finds that out when the transaction is to be committed.
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      if (sessionStorage.getItem("full")) request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  });
  await page.reload();
  await playground.append("# first");
  await saved(page);
  await setFull(true);
  await playground.append("# second");
  await expect(playground.standing).toHaveText("Not saved");
  const other = await playground.newTab();
  await expect(other.editor).toContainText("# first");
  await expect(other.editor).not.toContainText("# second");
  await other.page.close();

  await page.reload();
  await expect(playground.editor).toContainText("# second");
  await expect(playground.standing).toHaveText("Not saved");

  // An attached file cannot be left behind for the next visit, so the browser asks before the page closes.
  await playground.open({ "big.json": stored.list(stored.ballast) });
  const asked = context.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();

  await setFull(false);
  await playground.notices.getByRole("button", { name: "Try again" }).click();
  await saved(page);
  await page.reload();
  await expect(playground.tabs.first()).toHaveText("big.json");
  await playground.show("workloads.yaml");
  await expect(playground.editor).toContainText("# second");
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
