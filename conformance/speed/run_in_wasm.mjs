// node run_in_wasm.mjs FILE RUNS: does what `schedlab run FILE -o json` does, each time in a new instance of the
// module. Prints the seconds of each run, and the last result.
import { readFileSync } from "node:fs";
import { createWorkspace } from "../../wasm/dist/index.js";

const [name, runs] = process.argv.slice(2);
const seconds = [];
let result;
while (seconds.length < Number(runs)) {
  const workspace = await createWorkspace();
  const start = performance.now();
  workspace.setFiles([{ name, text: readFileSync(name) }]);
  const run = workspace.start();
  while (!run.advance(1_000_000).done);
  result = run.json();
  seconds.push((performance.now() - start) / 1000);
}
console.log(JSON.stringify({ seconds, result }));
