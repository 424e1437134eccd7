// What the built page asks of its host.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync as compress } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "./page";

const DIST = join(import.meta.dirname, "../dist");
const PREFIX = "/a/b%20c/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A plain static host, which remembers what it has sent, may leave a request waiting, and can be stopped. */
async function host(wait?: (name: string) => unknown) {
  const sent = [] as { name: string; body: Buffer }[];
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.slice(PREFIX.length).replace(/\?.*/, "") || "index.html";
    const body = url.startsWith(PREFIX) && (await readFile(join(DIST, name)).catch(() => false as const));
    if (!body) return response.writeHead(404).end();
    sent.push({ name, body });
    await wait?.(name);
    response
      .writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "", "Cache-Control": "no-store" })
      .end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}`,
    sent,
    stop: () => server.close().closeAllConnections(),
  };
}

test("at most 1.5 MB, gzipped, is fetched before the first result", async ({ page }) => {
  // The module comes only when the page asks for nothing more, so all that is fetched beside it counts.
  let isClosed = false;
  const module = Promise.withResolvers<void>();
  const { url, sent, stop } = await host((name) =>
    isClosed ? new Promise(() => {}) : name.endsWith(".wasm") && module.promise,
  );
  await page.goto(url);
  await expect(page.getByText("name: report")).toBeVisible();
  await expect.poll(() => sent.some(({ name }) => name.endsWith(".wasm"))).toBe(true);
  for (let count = 0; count < sent.length; await page.waitForTimeout(1000)) count = sent.length;
  const sizes = sent.map(({ name, body }) => ({ name, bytes: compress(body).length }));

  // Nothing more arrives, which shows that the result needs no more.
  isClosed = true;
  module.resolve();
  await expect(page.getByRole("status", { name: "Summary" })).toContainText("placed");
  await expect(page.getByRole("region", { name: "Details" })).toContainText("Kubernetes says");
  stop();
  expect(
    sizes.reduce((sum, { bytes }) => sum + bytes, 0),
    JSON.stringify(sizes),
  ).toBeLessThanOrEqual(1_500_000);
});

test("after one visit it works without its host, under any prefix", async ({ page, context }) => {
  const { url, stop } = await host();
  await page.goto(url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  stop();
  await page.close();

  const later = await context.newPage();
  await later.goto(`${url}index.html?from=chat`);
  await expect(later.getByRole("status", { name: "Summary" })).toContainText("placed");
  await later.getByRole("button", { name: "Share", exact: true }).click();
  await later.goto(await later.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(later.getByRole("textbox", { name: "Title" })).toHaveValue("Shared scenario");
});

test("the policy refuses markup, inline scripts and other origins", async ({ playground, page }) => {
  playground.expectedFault = /Content Security|Trusted/;
  const { url, sent, stop } = await host();
  const allowed = await page.evaluate(async (elsewhere) => {
    const attempts = {
      markup: () => document.body.insertAdjacentHTML("beforeend", "<b></b>"),
      script: () => Object.assign(document.createElement("script"), { text: "1" }),
      worker: () => new Worker(URL.createObjectURL(new Blob([""]))),
      fetch: () => fetch(elsewhere, { mode: "no-cors" }),
    };
    const results = await Promise.allSettled(Object.values(attempts).map(async (attempt) => attempt()));
    return Object.keys(attempts).filter((_, i) => results[i]?.status === "fulfilled");
  }, url);
  stop();
  expect([allowed, sent.length]).toEqual([[], 0]);
});
