// The editor, key by key.

import { expect, type Page } from "@playwright/test";
import { deployment, nodePool, type Playground, test } from "./page";

/** At a person's speed. In the text, a newline is Enter and « is Backspace. */
async function type(page: Page, text: string) {
  for (const key of text)
    await page.keyboard.press({ "\n": "Enter", "«": "Backspace" }[key] ?? key, { delay: 60 });
}

async function emptyDraft(playground: Playground) {
  await playground.button("Drafts").click();
  await playground.button("New draft").click();
  await playground.editor.click();
}

async function useTemplate(page: Page, kind: string) {
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: new RegExp(`^${kind} ?template`) }).click();
}

test("Enter makes a new line while completions show, and indents as YAML needs", async ({
  playground,
  page,
}) => {
  await emptyDraft(playground);
  for (const line of ["apiVersion: v1", "kind: Pod"]) {
    await type(page, line);
    await expect(page.getByRole("listbox")).toBeVisible();
    // A person's pause, which is longer than that for which completion ignores keys.
    await page.keyboard.press("Shift", { delay: 200 });
    await type(page, "\n");
  }
  await type(
    page,
    "metadata: # its name\nname: web\n«spec:\ncontainers:\n- name: app\nimage: app:1\nargs:\n- one\n- two\n---\n",
  );
  expect(await playground.text()).toBe(`apiVersion: v1
kind: Pod
metadata: # its name
  name: web
spec:
  containers:
    - name: app
      image: app:1
      args:
        - one
        - two
---
`);
  await expect(playground.summary).toHaveText("0 placed 1 Pending");

  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  expect(await playground.text()).toContain("        - one\n\n        - two\n");
});

test("Enter takes a completion that was chosen, or asked for", async ({ playground, page }) => {
  await emptyDraft(playground);
  const chosen = page.getByRole("listbox").getByRole("option", { selected: true });
  await type(page, "kind: StatefulS");
  await expect(page.getByRole("listbox")).toBeVisible();
  await page.keyboard.press("Shift", { delay: 200 });
  await page.keyboard.press("ArrowDown");
  await expect(chosen).toHaveText("StatefulSet");
  await type(page, "\n\napiVersion:");
  await page.keyboard.press("Space");
  await page.keyboard.press("Control+Space");
  await expect(chosen).toHaveText("apps/v1");
  await page.keyboard.press("Shift", { delay: 200 });
  await type(page, "\n");
  expect(await playground.text()).toBe("kind: StatefulSet\napiVersion: apps/v1");
});

test("Tab indents, and the page says how to leave", async ({ playground, page }) => {
  await emptyDraft(playground);
  await type(page, "a: 1");
  for (const key of ["Tab", "Tab", "Shift+Tab"]) await page.keyboard.press(key);
  expect(await playground.text()).toBe("  a: 1");
  await expect(playground.editor).toHaveAccessibleDescription(/press Esc and then Tab/);
  await expect(page.getByText("press Esc and then Tab")).toBeVisible();
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  await expect(playground.editor).not.toBeFocused();
});

test("keys in quick succession are undone together", async ({ playground, page }) => {
  await emptyDraft(playground);
  await page.clock.setFixedTime(1_000_000);
  await type(page, "# one");
  await page.clock.setFixedTime(1_002_000);
  await type(page, " two");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await playground.text()).toBe("# one");
  await type(page, "!");
  expect(await playground.text()).toBe("# one!");
});

test("a template's name fills its selector, labels and image", async ({ playground, page }) => {
  await emptyDraft(playground);
  await useTemplate(page, "Node");
  await type(page, "mine");
  await playground.show("workloads.yaml");
  await playground.editor.click();
  await useTemplate(page, "Deployment");
  await type(page, "shop");
  await page.keyboard.press("Tab");
  await type(page, "2");
  const text = await playground.text();
  expect([text.match(/shop/g)?.length, text.includes("web")]).toEqual([4, false]);
  await expect(page.getByRole("list", { name: "Workloads" })).toContainText(/deployment\/shop\s*2\/2/);
  await playground.button("mine").first().click();
  await expect(playground.details).toContainText("kubernetes.io/hostname=mine");
});

test("every template is accepted as it is", async ({ playground, page }) => {
  test.slow();
  await playground.run({ "nodes.yaml": nodePool(2, 8) + deployment("web", 2, 1) });
  await playground.show("workloads.yaml");
  await playground.editor.press("Control+Space");
  const options = page.getByRole("option", { name: /template$/ });
  await expect(options.first()).toBeVisible();
  const kinds = (await options.allTextContents()).map((label) => label.replace("template", ""));
  expect(kinds).toEqual(
    expect.arrayContaining([
      "Node",
      "Pod",
      "StatefulSet",
      "DaemonSet",
      "Job",
      "PodDisruptionBudget",
      "PriorityClass",
    ]),
  );
  for (const kind of kinds) {
    for (const key of ["Escape", "ControlOrMeta+a", "Delete"]) await page.keyboard.press(key);
    await useTemplate(page, kind);
    await expect(playground.editor).toContainText(`kind: ${kind}`);
    await playground.settled();
    await expect(playground.diagnostics, kind).toBeHidden();
  }
});

test("a wrong value is underlined where it is, and so is a wrong key", async ({ playground, page }) => {
  const web = deployment("web", 1, 1);
  for (const [right, wrong, underlined] of [
    ["cpu: 1", "cpu: 1, memory: 1GB", "1GB"],
    ["cpu: 1", 'cpu: "two cores"', '"two cores"'],
    ["replicas: 1", "replicas: a few # not many", "a few"],
    ["replicas: 1", "replicas: -1", "-1"],
    ["replicas: 1", "replica: 1", "replica"],
  ] as const) {
    await playground.write(web.replace(right, wrong));
    await expect
      .poll(async () => (await page.locator(".cm-lintRange").allTextContents()).join(""))
      .toBe(underlined);
  }
});

test("a kind that is skipped is shown as skipped", async ({ playground, page }) => {
  await emptyDraft(playground);
  await type(page, "apiVersion: example.com/v1\nkind: Widget\nmetadata:\nname: a");
  await expect(playground.diagnostics).toContainText(/Skipped.*1 Widget/);
  await expect(page.locator(".cm-lintRange-info")).toHaveText("Widget");
});
