// The module that Emscripten makes of binding.cc.

import type { Progress, RunOptions } from "./types.js";

export interface NativeRun {
  advance(attempts: number): Progress;
  resultJson(explain: boolean): string;
  explainJson(namespace: string, name: string): string | undefined;
  configurationJson(): string;
  metrics(): string;
  delete(): void;
  isDeleted(): boolean;
}

export interface NativeWorkspace {
  setFiles(files: { name: string; bytes: Uint8Array }[]): void;
  start(options: RunOptions): NativeRun;
}

export default function instantiate(): Promise<{ Workspace: new () => NativeWorkspace }>;
