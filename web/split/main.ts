// Splits the package's WebAssembly module into parts/first.wasm, which has the functions that the samples call, and
// parts/rest.wasm. The samples decide only when a function is fetched, never what it does.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace } from "schedlab";
import { ordinarySamples, showFirstResult } from "./samples.ts";

const WHOLE = join(import.meta.dirname, "../../wasm/dist/schedlab.wasm");
const PARTS = join(import.meta.dirname, "../parts");
const PAGE_BYTES = 65536;

/** Without reference types, so that the parts share the one table. */
const FEATURES = [
  "bulk-memory",
  "bulk-memory-opt",
  "exception-handling",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "sign-ext",
  "simd",
];

function wasmSplit(...args: string[]) {
  const binaryen = process.env.EM_BINARYEN_ROOT;
  const program = binaryen ? join(binaryen, "bin/wasm-split") : "wasm-split";
  const features = FEATURES.map((name) => `--enable-${name}`);
  execFileSync(program, [WHOLE, ...features, ...args], { cwd: PARTS, stdio: "inherit" });
}

/** Which functions the samples call, in wasm-split's own format. */
async function profile(instrumented: BufferSource) {
  let exports: WebAssembly.Exports = {};
  const workspace = await createWorkspace({
    async instantiate(imports) {
      const { instance } = await WebAssembly.instantiate(instrumented, { ...imports });
      exports = instance.exports;
      return instance;
    },
  });
  for (const sample of await ordinarySamples(workspace)) await showFirstResult(workspace, sample);

  const memory = Object.values(exports).find(
    (one) => one instanceof WebAssembly.Memory,
  ) as WebAssembly.Memory;
  const write = exports.__write_profile as (address: number, room: number) => number;
  const size = write(0, 0);
  const address = memory.grow(Math.ceil(size / PAGE_BYTES)) * PAGE_BYTES;
  write(address, size);
  return new Uint8Array(memory.buffer, address, size);
}

mkdirSync(PARTS, { recursive: true });
wasmSplit("--instrument", "-o", "instrumented.wasm");
writeFileSync(join(PARTS, "profile"), await profile(readFileSync(join(PARTS, "instrumented.wasm"))));
wasmSplit("--profile", "profile", "--export-prefix", "%", "-o1", "first.wasm", "-o2", "rest.wasm");
