// Emscripten puts this before the command, whose system.cc calls Module.node.
Module.preRun = () => Object.assign(ENV, process.env);
Module.node = {
  folder: __dirname,
  isTerminal: (descriptor) => require("node:tty").isatty(descriptor),
  run([program, ...words], settings, maxBuffer) {
    const stdio = [this.isTerminal(0) ? "inherit" : "ignore", "pipe", "pipe"];
    const env = { ...process.env, ...Object.fromEntries(settings.map((one) => one.split("="))) };
    const { error, status, stdout, stderr } = require("node:child_process").spawnSync(program, words, {
      env,
      maxBuffer,
      stdio,
    });
    if (error?.code === "ENOENT") return undefined;
    return error ? { status: 1, stdout: "", stderr: error.message } : { status: status ?? 1, stdout, stderr };
  },
  deflate: (bytes, isGzip) => require("node:zlib")[isGzip ? "gzipSync" : "deflateSync"](bytes),
  // The bytes, or the code of the error.
  inflate(bytes, isGzip, maxOutputLength) {
    try {
      return require("node:zlib")[isGzip ? "gunzipSync" : "inflateSync"](bytes, { maxOutputLength });
    } catch ({ code }) {
      return code;
    }
  },
};
