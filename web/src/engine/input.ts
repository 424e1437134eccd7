import type { RunOptions } from "schedlab";

export interface EngineFile {
  name: string;
  content: string | Blob;
  /** Tells one Blob from another, since each message to a worker makes it a new object. */
  key?: string;
}

/** The options that a Scenario has a field for. */
export const SETTINGS = [
  "kubernetes",
  "featureGates",
  "seed",
  "legacy",
  "configMap",
  "provider",
  "apply",
  "schedulerOnly",
] as const;
export const OPTIONS = [...SETTINGS, "namespace"] as const;

export type Options = Pick<RunOptions, (typeof OPTIONS)[number]>;

/** All that decides a result. */
export interface Input extends Options {
  files: EngineFile[];
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const keys = new WeakMap<Blob, string>();

/** A Blob that comes back from storage is given the key that it had. */
export function keyOfBlob(blob: Blob, known?: string): string {
  const key = keys.get(blob) ?? known ?? newId();
  keys.set(blob, key);
  return key;
}

export const forEngine = ({ name, content }: EngineFile): EngineFile =>
  typeof content === "string" ? { name, content } : { name, content, key: keyOfBlob(content) };

export const hasSameContent = (a: EngineFile, b?: EngineFile) =>
  a.content === b?.content || (a.key !== undefined && a.key === b?.key);

/** One of them is a map. */
export const isSameOption = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export const isSameInput = (a: Input, b: Input) =>
  OPTIONS.every((key) => isSameOption(a[key], b[key])) &&
  a.files.length === b.files.length &&
  a.files.every((file, i) => file.name === b.files[i]?.name && hasSameContent(file, b.files[i]));
