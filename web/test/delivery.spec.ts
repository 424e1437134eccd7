// What the built page asks of its host.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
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
async function host(mayLoad = (_name: string) => true) {
  const sent = new Map<string, Buffer>();
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.slice(PREFIX.length).replace(/\?.*/, "") || "index.html";
    const body = url.startsWith(PREFIX) && (await readFile(join(DIST, name)).catch(() => false as const));
    if (!body) return response.writeHead(404).end();
    if (!mayLoad(name)) return;
    sent.set(name, body);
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

test("at most 1 MB, with Brotli, is needed for the first result", async ({ browser }) => {
  // The editor and the other views never arrive, which shows that the result does not wait for them.
  const index = await readFile(join(DIST, "index.html"), "utf8");
  const { url, sent, stop } = await host(
    (name) => !name.endsWith(".js") || /worker/.test(name) || index.includes(name),
  );
  const page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
  await page.goto(url);
  await expect(page.getByRole("status", { name: "Summary" })).toContainText("placed");
  await page.context().close();
  stop();
  const sizes = [...sent].map(([name, body]) => ({ name, bytes: brotliCompressSync(body).length }));
  expect(sizes.some(({ name }) => name.endsWith(".wasm"))).toBe(true);
  expect(
    sizes.reduce((sum, { bytes }) => sum + bytes, 0),
    JSON.stringify(sizes),
  ).toBeLessThanOrEqual(1_000_000);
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
  expect([allowed, sent.size]).toEqual([[], 0]);
});
