import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // Works under any path prefix.
  // The module imports "module" only when it runs in Node.
  worker: { format: "es", rolldownOptions: { external: ["module"] } },
  server: { host: "127.0.0.1", fs: { allow: [".", "../wasm/dist", "../fixtures/examples"] } },
});
