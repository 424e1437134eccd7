// One draft in several tabs.

import { expect } from "@playwright/test";
import { nodePool, type Playground, podYaml, test } from "./page";

async function start(playground: Playground) {
  await playground.run({ "mine.yaml": nodePool(1, 4) + podYaml("a", 1) + podYaml("b", 1) });
  await playground.saved();
  return playground.newTab();
}

async function deleteAndUndo(tab: Playground) {
  const title = await tab.title.inputValue();
  await tab.button("Drafts").click();
  await tab.button(`Delete ${title}`).click();
  await tab.button("Undo").click();
  await tab.page
    .getByRole("listitem")
    .filter({ has: tab.button(`Delete ${title}`) })
    .getByRole("button")
    .first()
    .click();
  await expect(tab.title).toHaveValue(title);
}

test("a delete and its undo in one tab keep what another has typed", async ({ playground, page }) => {
  const other = await start(playground);
  await other.button("Drafts").click();
  await playground.append("# typed");
  await playground.saved();
  await other.button("Delete mine.yaml").click();
  await expect(playground.standing).toHaveText("Deleted in another tab");
  await other.button("Undo").click();
  await playground.saved();
  await page.reload();
  await expect(playground.editor).toContainText("# typed");
});

test("typing saves a draft that another tab has deleted, and the undo then keeps both", async ({
  playground,
}) => {
  const other = await start(playground);
  await other.button("Drafts").click();
  await other.button("Delete mine.yaml").click();
  await expect(playground.notices).toContainText("Another tab has deleted this draft");
  await playground.write(podYaml("later", 1));
  await playground.saved();
  await other.button("Undo").click();
  await other.button(/^mine\.yaml \(copy\)/).click();
  await expect(other.summary).toHaveText("2 placed");
  await playground.page.reload();
  await expect(playground.editor).toContainText("later");
});

test("to choose a pod is no edit, and a tab that is behind says so", async ({ playground }) => {
  const other = await start(playground);
  await playground.append("# typed");
  await playground.saved();
  await other.pod("b").click();
  await expect(other.standing).toHaveText("Changed in another tab");

  const third = await playground.newTab();
  await expect(third.editor).toContainText("# typed");
  await third.button("Drafts").click();
  await expect(third.page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);

  await other.button("Show the newer version").click();
  await expect(other.editor).toContainText("# typed");
  await other.saved();
});

test("a fork is announced and named, and each tab keeps its own", async ({ playground, page }) => {
  const other = await start(playground);
  await other.append("# theirs");
  await other.saved();
  await playground.append("# ours");
  await expect(playground.notices).toContainText("this version goes on as “mine.yaml (copy)”");
  await playground.saved();

  for (const tab of [playground, other]) await tab.page.reload();
  await expect(playground.title).toHaveValue("mine.yaml (copy)");
  await expect(playground.editor).toContainText("# ours");
  await expect(other.editor).toContainText("# theirs");
  await playground.button("Drafts").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
});

/** The text of each stored draft, by its title. */
const storedTexts = ({ page }: Playground) =>
  page.evaluate(async () => {
    const opening = indexedDB.open("schedlab");
    await new Promise((done) => opening.addEventListener("success", done));
    const all = opening.result.transaction("drafts").objectStore("drafts").getAll();
    await new Promise((done) => all.addEventListener("success", done));
    return all.result.map(({ title, files }) => [title, files[0].content]);
  });

for (const seed of [1, 2, 3, 4]) {
  test(`every edit survives, and "Saved" is true, through the actions of seed ${seed}`, async ({
    playground,
  }) => {
    test.slow();
    let state = seed * 7919;
    function pick<T>(items: T[]) {
      state = (state * 48_271) % 2_147_483_647;
      return items[state % items.length] as T;
    }
    const tabs = [playground, await start(playground)];
    const typed: string[] = [];
    function type(tab: Playground) {
      typed.push(`# edit ${typed.length}.`);
      return tab.append(String(typed.at(-1)));
    }
    const actions: Record<string, (tab: Playground) => Promise<unknown>> = {
      type,
      "type again": type,
      "type in both at once": () => Promise.all(tabs.map(type)),
      "type and reload": (tab) => type(tab).then(() => tab.page.reload()),
      reload: (tab) => tab.page.reload(),
      "choose a pod": (tab) => tab.pod(pick(["a", "b"])).click(),
      "delete and undo": deleteAndUndo,
      async "open a draft"(tab) {
        await tab.button("Drafts").click();
        const drafts = tab.page.getByRole("dialog").getByRole("button", { name: /^mine/ });
        await expect(drafts.first()).toBeVisible();
        await pick(await drafts.all()).click();
      },
    };

    for (let turn = 0; turn < 20; turn++) {
      const [name, act] = pick(Object.entries(actions));
      const tab = pick(tabs);
      await test.step(`${name} in tab ${tabs.indexOf(tab)}`, async () => {
        await act(tab);
        await expect(async () => {
          const stored = await storedTexts(playground);
          for (const one of tabs) {
            const standing = await one.standing.innerText();
            expect(["Saved", "Changed in another tab"]).toContain(standing);
            if (standing === "Saved")
              expect(stored).toContainEqual([await one.title.inputValue(), await one.text()]);
          }
          expect(typed.filter((line) => !stored.some(([, text]) => text.includes(line)))).toEqual([]);
          expect(new Set(stored.map(([title]) => title)).size, "titles").toBe(stored.length);
        }).toPass({ timeout: 30_000 });
      });
    }
  });
}
