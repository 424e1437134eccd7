// The ordinary uses of the page. What they call of the module is its first part.

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { RunOptions, Workspace } from "schedlab";
import { focusOf } from "../src/engine/subject.ts";

export interface Sample extends RunOptions {
  files: { name: string; text: string }[];
}

const ROOT = join(import.meta.dirname, "../..");

export const read = (...patterns: string[]) =>
  globSync(patterns, { cwd: ROOT })
    .sort()
    .map((name) => ({ name, text: readFileSync(join(ROOT, name), "utf8") }));

/** A feature that few scenarios use stays out of the first part, as long as no sample uses it. */
const RARE = /resource\.k8s\.io\/|\bkind: Load\b/;

/** Examples, changes to dumps, and links. */
export async function ordinarySamples(workspace: Workspace): Promise<Sample[]> {
  const samples: Sample[] = read("fixtures/examples/*", "fixtures/promises/*.yaml").map((file) => ({
    files: [file],
  }));
  samples.push({ files: read("examples/shop/dump.yaml", "examples/shop/manifests/*") });
  for (const { text } of read("fixtures/stories/*.json")) {
    const { dump, change = "", scenario = "" } = JSON.parse(text);
    const texts: string[] = [JSON.stringify(dump), change, scenario];
    samples.push({ files: texts.map((text, i) => ({ name: `${i}`, text })) });
  }
  for (const { text } of read("fixtures/promises/v1.link")) samples.push(await workspace.openShared(text));
  return samples.filter(({ files }) => !files.some(({ text }) => RARE.test(text)));
}

/** What the page asks until it shows a result. */
export async function showFirstResult(workspace: Workspace, sample: Sample) {
  workspace.releases();
  workspace.setFiles([]);
  for (const file of sample.files) workspace.putFile(file);
  workspace.setFiles(sample.files);
  const run = workspace.start(sample);
  await run.finish();
  const result = run.overview.digest();
  run.overview.cluster({ step: result.steps?.length ?? 0 });
  // A link's options are written into its Scenario.
  if (run.overview.setting("scenario"))
    run.overview.edits("scenario", [{ verb: "set", path: "seed", value: 7 }]);
  focusOf(run, result, {});
  for (const { namespace, name } of result.pods) run.overview.pod(namespace, name);
  run.dispose();
}
