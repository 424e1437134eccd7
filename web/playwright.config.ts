import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "test",
  forbidOnly: true,
  reporter: "list",
  // Most of a test's time is spent waiting, as for a person's typing.
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1440, height: 900 } },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: process.env.SCHEDLAB_CHROMIUM } } },
    {
      name: "firefox",
      testMatch: "tour.spec.ts",
      use: {
        browserName: "firefox",
        // Firefox as Mozilla ships it is driven by WebDriver BiDi.
        channel: process.env.SCHEDLAB_FIREFOX && "moz-firefox",
        launchOptions: { executablePath: process.env.SCHEDLAB_FIREFOX },
      },
    },
  ],
  // The built page, on a free port and under a prefix. Playwright puts the named group in the environment.
  webServer: {
    command: "vite preview --port 0 --base /some/prefix/",
    env: { FORCE_COLOR: undefined, NO_COLOR: "1" },
    wait: { stdout: /Local:\s+(?<playwright_test_base_url>http:\S+)/ },
  },
});
