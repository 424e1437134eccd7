import start from "./schedlab.js";

/**
 * Takes the module's imports, and gives its `WebAssembly.Instance`. The playground has the module in parts, and so
 * loads it by itself. This may change in any release.
 */
export type Instantiate = (imports: object) => Promise<object>;

export function load(instantiate?: Instantiate) {
  return new Promise<Awaited<ReturnType<typeof start>>>((resolve, reject) => {
    const loading = instantiate
      ? start({ instantiateWasm: (imports, receive) => instantiate(imports).then(receive).catch(reject) })
      : start();
    loading.then(resolve, reject);
  }).catch((cause) => {
    throw new Error("the WebAssembly module could not be loaded", { cause });
  });
}
