// Puts together the two parts that split/main.ts makes of the WebAssembly module.

/** `rest` is called when a function that the first part lacks is first needed. It must not wait for an event. */
export async function join(first: WebAssembly.Module, rest: () => WebAssembly.Module, imports: object) {
  let table: WebAssembly.Table | undefined;

  // The rest writes its functions into the table, over the placeholders.
  function complete() {
    const { exports } = instance;
    new WebAssembly.Instance(rest(), { primary: exports });
    return Object.values(exports).find((one) => one instanceof WebAssembly.Table) as WebAssembly.Table;
  }

  const placeholderAt =
    (_: object, slot: string) =>
    (...args: unknown[]) => {
      table ??= complete();
      return table.get(Number(slot))(...args);
    };
  const placeholder = new Proxy({}, { get: placeholderAt });
  const instance = await WebAssembly.instantiate(first, { ...imports, placeholder });
  return instance;
}
