// In a worker: fetches the WebAssembly module. Its first part is enough for the first result of most scenarios.

import { createWorkspace } from "schedlab";
import { join } from "./parts";

const FIRST = new URL("../../parts/first.wasm", import.meta.url);
const REST = new URL("../../parts/rest.wasm", import.meta.url);

async function compile(response: Response) {
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

let rest: WebAssembly.Module | undefined;
let isRestAskedFor = false;

/** A failure is not reported until something needs the rest, and `restNow` has failed too. */
async function keepRest(source: Promise<Response | undefined> | undefined) {
  try {
    const response = await source;
    if (response) rest = await compile(response);
  } catch {}
}

/** So that it is there before it is needed. */
export function fetchRest() {
  if (!rest && !isRestAskedFor) void keepRest(fetch(REST));
  isRestAskedFor = true;
}

/** The module is in the middle of a call, so this blocks, as a worker may. */
function restNow() {
  try {
    if (!rest) {
      const request = new XMLHttpRequest();
      request.open("GET", REST, false);
      request.responseType = "arraybuffer";
      request.send();
      rest = new WebAssembly.Module(request.response);
    }
    return rest;
  } catch (cause) {
    throw new Error("a part of the WebAssembly module could not be loaded. Check your connection.", {
      cause,
    });
  }
}

// After one visit the rest is in the service worker's cache, which a blocking request may pass by.
const first = Promise.all([fetch(FIRST).then(compile), keepRest(globalThis.caches?.match(REST))]);

export const newWorkspace = () =>
  createWorkspace({ instantiate: async (imports) => join((await first)[0], restNow, imports) });
