// What a worker holds between requests.

import { createWorkspace, type Run, type RunOptions, type Workspace } from "schedlab";

export interface EngineFile {
  name: string;
  content: string | Blob;
}

/** All that decides a result. */
export interface Input extends Options {
  files: EngineFile[];
}

export type Options = Pick<RunOptions, "kubernetes" | "seed" | "namespace" | "legacy" | "configMap">;

export const session: {
  workspace: Promise<Workspace>;
  /** The run whose result the page shows, and what it was made from. */
  run?: Run;
  input?: Input;
} = { workspace: createWorkspace() };

export const readFiles = (files: EngineFile[]) =>
  Promise.all(
    files.map(async ({ name, content }) => ({
      name,
      text: typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer()),
    })),
  );

/** The caller disposes of the run. */
export async function startRun({ files, ...options }: Input): Promise<Run> {
  const [workspace, texts] = await Promise.all([session.workspace, readFiles(files)]);
  workspace.setFiles(texts);
  return workspace.start(options);
}
