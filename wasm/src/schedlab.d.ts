// The module that Emscripten makes of the .cc files of this package.

import type { LabProgress } from "./answers.generated.js";
import type { SharedView } from "./share.js";
import type { Progress, RunOptions } from "./types.js";

/** Returns false to cancel, and then the answer is undefined. */
export type NativeProgress = (done: number, total: number) => boolean;

export interface NativeRun {
  advance(attempts: number): Progress;
  resultJson(explain: boolean): string;
  explainJson(namespace: string, name: string): string | undefined;
  eventsJson(): string;
  attemptJson(attempt: number): string | undefined;
  stateJson(step: number): string | undefined;
  whyJson(pod: string): string;
  fixesJson(pod: string, onProgress: NativeProgress): string | undefined;
  answerJson(name: string, question: object, onProgress: NativeProgress): string | undefined;
  diffJson(after: NativeRun, onProgress: NativeProgress): string | undefined;
  checkJson(
    seeds: number,
    allowUnknown: boolean,
    baseline: NativeRun | null,
    onProgress: NativeProgress,
  ): string | undefined;
  configurationJson(): string;
  metrics(): string;
  delete(): void;
  isDeleted(): boolean;
}

export interface NativeLab {
  advance(steps: number): LabProgress;
  reportJson(): string;
  at(variant: number, seed: number, time: number): NativeRun | null;
  delete(): void;
  isDeleted(): boolean;
}

export interface NativeWorkspace {
  setFiles(files: { name: string; bytes: Uint8Array }[], onRead: (bytes: number) => void): void;
  putFile(name: string, bytes: Uint8Array, onRead: (bytes: number) => void): void;
  start(options: Omit<RunOptions, "featureGates"> & { featureGates: [string, boolean][] }): NativeRun;
}

export interface NativeQuestions {
  overviewJson(run: NativeRun, question: string, given: object): string | undefined;
  startLab(run: NativeRun, question: object): NativeLab;
}

export interface NativeProblem {
  code: string;
  message: string;
}

export interface NativeShare {
  file(): string;
  hidden(): string;
  cut(): string;
  /** Empty unless there is no such pod as `only` names. */
  error(): string;
  differences(): string[];
  json(): string;
  markdown(link: string): string;
  delete(): void;
}

export interface NativeSharing {
  makeShare(
    run: NativeRun,
    hide: string,
    selectedPod: string,
    view: SharedView | undefined,
    only: string,
  ): NativeShare;
  toFragment(deflated: Uint8Array): string;
  unpackLink(link: Uint8Array): Uint8Array | NativeProblem;
  readSharedFile(file: Uint8Array): string | NativeProblem;
  isLink(start: Uint8Array): boolean;
  isSharedFile(start: Uint8Array): boolean;
  corruptLink(): NativeProblem;
  oversizedLink(): NativeProblem;
  longLink: number;
  maxLink: number;
  maxInflatedBytes: number;
}

export default function start(hooks?: {
  instantiateWasm?: (imports: object, receive: (instance: object) => void) => void;
}): Promise<
  NativeSharing &
    NativeQuestions & {
      Workspace: new () => NativeWorkspace;
      releasesJson(): string;
      mayHoldObjects(bytes: Uint8Array): boolean;
    }
>;
