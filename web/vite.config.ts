import { defineConfig } from "vite";
import { offline } from "./offline.plugin.ts";

export default defineConfig({
  base: "./", // Works under any path prefix.
  plugins: [offline(["icon.svg"])],
  // The page has the package's module in two parts, so the whole is left out.
  resolve: { alias: { "schedlab.wasm": `${import.meta.dirname}/parts/first.wasm` } },
  // The module imports "module" only when it runs in Node.
  worker: { format: "es", rolldownOptions: { external: ["module"] } },
  // All that the first result needs is one file. The editor and the other views follow when they are shown.
  build: {
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "page", tags: ["$initial"] }] } } },
  },
  server: {
    host: "127.0.0.1",
    fs: { allow: [".", "../wasm/dist", "../fixtures/examples", "../examples/policies"] },
  },
});
