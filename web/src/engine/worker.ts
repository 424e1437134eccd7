import { expose } from "comlink";
import { createWorkspace, type Progress, type Result, type Run } from "schedlab";

export interface EngineFile {
  name: string;
  content: string | Blob;
}

const loading = createWorkspace();
let newest: AbortController | undefined;
let finished: Run | undefined;

const api = {
  /** Undefined if a newer call overtook this one. */
  async run(files: EngineFile[], onProgress: (progress: Progress) => void): Promise<Result | undefined> {
    newest?.abort();
    newest = new AbortController();
    const { signal } = newest;

    const workspace = await loading;
    const input = await Promise.all(files.map(read));
    // Lets the calls that queued up behind a long parse overtake this one before it starts another.
    await new Promise((resume) => setTimeout(resume));
    if (signal.aborted) return undefined;

    workspace.setFiles(input);
    const run = workspace.start();
    try {
      await run.finish({ signal, onProgress });
    } catch (error) {
      if (error !== signal.reason) throw error;
      run.dispose();
      return undefined;
    }
    finished?.dispose();
    finished = run;
    return run.result();
  },

  /** A pod of the last result. */
  explain: (namespace: string, name: string) => finished?.explain(namespace, name),
};

async function read({ name, content }: EngineFile) {
  return { name, text: typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer()) };
}

export type WorkerApi = typeof api;
expose(api);
