import { type Plugin, transformWithOxc } from "vite";

const SOURCE = "src/share/service-worker.ts";

/** Builds the service worker, and tells it of every other file: those of the bundle, and these of public/. */
export function offline(publicFiles: string[]): Plugin {
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    async generateBundle(_, { "index.html": index, ...assets }) {
      if (index?.type !== "asset") return this.error("the bundle has no index.html");
      const files = [...Object.keys(assets), ...publicFiles];
      // Each asset's name has its hash.
      const digest = await crypto.subtle.digest(
        "SHA-256",
        new TextEncoder().encode(files.join() + index.source),
      );
      const version = new BigUint64Array(digest).join("");
      const { code } = await transformWithOxc(await this.fs.readFile(SOURCE, { encoding: "utf8" }), SOURCE, {
        define: { BUILT_PAGE: JSON.stringify({ version, files }) },
      });
      // As a classic script, which every browser takes.
      this.emitFile({ type: "asset", fileName: "service-worker.js", source: code.replace("export {};", "") });
    },
  };
}
