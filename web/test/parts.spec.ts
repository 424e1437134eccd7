// The two parts of the page's WebAssembly module, in Node.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createWorkspace, type Workspace } from "schedlab";
import { ordinarySamples, read, showFirstResult } from "../split/samples";
import { join } from "../src/engine/parts";

const part = (name: string) =>
  new WebAssembly.Module(readFileSync(new URL(`../parts/${name}.wasm`, import.meta.url)));

const inParts = (first: WebAssembly.Module, rest: () => WebAssembly.Module) =>
  createWorkspace({ instantiate: (imports) => join(first, rest, imports) });

test("an ordinary scenario needs only the first part, and a question needs the rest", async () => {
  const workspace = await inParts(part("first"), () => {
    throw new Error("the rest is needed");
  });
  const samples = await ordinarySamples(workspace);
  expect(samples.length).toBeGreaterThan(40);
  for (const sample of samples) await showFirstResult(workspace, sample);
  expect(() => workspace.start().resilience()).toThrow("the rest is needed");
});

test("the parts give the bytes of the whole, wherever the rest comes in", async () => {
  const [first, rest] = [part("first"), part("rest")];
  const whole = await createWorkspace();
  const broken = { name: "broken.yaml", text: "a: [b: {" };
  for (const file of [...read("fixtures/examples/*"), broken]) {
    async function answers(workspace: Workspace) {
      workspace.setFiles([file]);
      const run = workspace.start();
      await run.finish();
      return [run.json({ explain: true }), run.capacity(), await workspace.share(run, { page: "" })];
    }
    expect(await answers(await inParts(first, () => rest)), file.name).toEqual(await answers(whole));
  }
});
