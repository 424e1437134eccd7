import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { nodePool, podYaml, test } from "./page";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
] as const) {
  test(`${colorScheme} at ${width} px has no axe violations or sideways scroll`, async ({
    playground,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await playground.write(
      nodePool(2, 2) + podYaml("fits", 1) + podYaml("large", 3) + podYaml("bad", "lots"),
    );
    await playground.pod("fits").getByRole("button").click();
    await expect(page.getByRole("table")).toBeVisible();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("a module that fails to load is reported, and can be tried again", async ({
  playground,
  page,
  context,
}) => {
  playground.expectedFault = /Failed to load .*\.wasm|module could not be loaded/;
  await context.route("**/*.wasm", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("the WebAssembly module could not be loaded");
  await context.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(playground.summary).toContainText("scheduled");
  await expect(page.getByRole("alert")).toBeHidden();
});
