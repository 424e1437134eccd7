// The page's side of the worker, in which all scheduling happens.

import { proxy, type Remote, wrap } from "comlink";
import type { Progress } from "schedlab";
import type { EngineFile, WorkerApi } from "./worker";

interface Connection {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** The calls that await an answer, each as the way to fail it. */
  waiting: Set<(error: unknown) => void>;
}

let current: Connection | undefined;

function connect(): Connection {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const connection: Connection = { worker, api: wrap<WorkerApi>(worker), waiting: new Set() };
  worker.onerror = (event) =>
    abandon(connection, new Error(event.message || "the worker could not be loaded"));
  return connection;
}

// After a fault the module's memory cannot be trusted, so the next call gets a new worker.
function abandon(connection: Connection, error: unknown) {
  connection.worker.terminate();
  if (current === connection) current = undefined;
  for (const fail of connection.waiting) fail(error);
}

function call<T>(ask: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
  current ??= connect();
  const connection = current;
  return new Promise((resolve, reject) => {
    connection.waiting.add(reject);
    ask(connection.api)
      .then(resolve, (error) => abandon(connection, error))
      .finally(() => connection.waiting.delete(reject));
  });
}

export const run = (files: EngineFile[], onProgress: (progress: Progress) => void) =>
  call((api) => api.run(files, proxy(onProgress)));

export const explain = (namespace: string, name: string) => call((api) => api.explain(namespace, name));
