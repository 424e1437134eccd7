// The core's links, with the platform's compression.

import { checkString, checkUint32, toBytes } from "./arguments.js";
import type { NativeProblem, NativeRun, NativeSharing } from "./schedlab.js";
import type { RunOptions } from "./types.js";

const HIDING = ["secrets", "names", "nothing"] as const;
/** As much as the core looks at to tell a link or a shared file. */
const START_BYTES = 200;

/** Where the page opens. It names nothing, so that it is the same whatever is hidden. */
export interface SharedView {
  /** Such as "Capacity". */
  name: string;
  /** The step after which the cluster is shown. If absent, the last. */
  step?: number;
  /** Positions, from 0, among the nodes and the workloads as they are after that step. */
  node?: number;
  workload?: number;
}

export interface ShareOptions {
  /** The address of the playground that the link is to open. */
  page: string;
  /** "names" hides secrets too. If absent, "secrets". */
  hide?: (typeof HIDING)[number];
  /** NAMESPACE/NAME of the pod that the page is to show. */
  selectedPod?: string;
  /** A pod or a workload, as for `explain`. Only what its explanation needs is shared, and it is the one selected. */
  only?: string;
  view?: SharedView;
}

export interface Share {
  /** Absent if no link can hold so much. */
  link?: string;
  /** Whether the link is absent, or so long that chat tools may cut it. */
  long: boolean;
  /** The same as a shared file: a `SharedScenario` in JSON. */
  file: string;
  /** What was hidden, in words. Empty if nothing was. */
  hidden: string;
  /** With `only`: how much is left, in words. */
  cut?: string;
  /** How hiding changed the outcome, in sentences. */
  differences: string[];
  /** The result of the shared form, as `schedlab run -o json` prints it. */
  json: string;
  /** The same as Markdown for an issue, with the link. */
  markdown: string;
}

/** Give its `files` to `Workspace.setFiles`, and itself to `Workspace.start`. */
export interface SharedScenario extends Omit<RunOptions, "metrics"> {
  kubernetes: string;
  seed: number;
  selection?: { pod: string };
  view?: SharedView;
  files: { name: string; text: string }[];
}

/** A link or a shared file that cannot be opened. */
export class LinkError extends Error {
  override name = "LinkError";
  /** As in a diagnostic: "link-cut", "link-corrupt", "link-version", "not-a-link" or "input-limit". */
  readonly code: string;

  constructor({ code, message }: { code: string; message: string }) {
    super(message);
    this.code = code;
  }
}

export async function makeShare(
  core: NativeSharing,
  run: NativeRun,
  { page, hide = "secrets", selectedPod = "", view, only = "" }: ShareOptions,
): Promise<Share> {
  if (!HIDING.includes(hide)) throw new TypeError(`hide must be one of ${HIDING.join(", ")}`);
  const address = checkString("page", page).replace(/#.*/s, "");
  if (view) checkString("view.name", view.name);
  for (const key of ["step", "node", "workload"] as const) checkUint32(`view.${key}`, view?.[key] ?? 0);
  const made = core.makeShare(
    run,
    hide,
    checkString("selectedPod", selectedPod),
    view,
    checkString("only", only),
  );
  try {
    if (made.error()) throw new TypeError(made.error());
    const file = made.file();
    const link = await toLink(core, address, toBytes(file));
    return {
      ...(link !== undefined && { link }),
      long: link === undefined || link.length > core.longLink,
      file,
      hidden: made.hidden(),
      ...(only && { cut: made.cut() }),
      differences: made.differences(),
      json: made.json(),
      markdown: made.markdown(link ?? ""),
    };
  } finally {
    made.delete();
  }
}

export function isShared(core: NativeSharing, text: string | Uint8Array): boolean {
  const start = toBytes(text.slice(0, START_BYTES));
  return core.isLink(start) || core.isSharedFile(start);
}

export async function openShared(core: NativeSharing, text: string | Uint8Array): Promise<SharedScenario> {
  let bytes = toBytes(text);
  if (core.isLink(bytes.subarray(0, START_BYTES)))
    bytes = await inflate(core, orThrow(core.unpackLink(bytes)));
  return JSON.parse(orThrow(core.readSharedFile(bytes)));
}

function orThrow<T extends string | Uint8Array>(answer: T | NativeProblem): T {
  if (typeof answer === "object" && "code" in answer) throw new LinkError(answer);
  return answer;
}

const streamOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
const gather = async (stream: ReadableStream) => new Uint8Array(await new Response(stream).arrayBuffer());

async function toLink(core: NativeSharing, page: string, file: Uint8Array) {
  if (file.length > core.maxInflatedBytes) return undefined;
  const deflated = await gather(streamOf(file).pipeThrough(new CompressionStream("deflate")));
  const link = `${page}#${core.toFragment(deflated)}`;
  return link.length <= core.maxLink ? link : undefined;
}

async function inflate(core: NativeSharing, deflated: Uint8Array): Promise<Uint8Array> {
  // A browser inflates each piece whole, and a piece may grow a thousandfold.
  const PIECE_BYTES = 4096;
  let at = 0;
  const pieces = new ReadableStream({
    pull(controller) {
      if (at >= deflated.length) return controller.close();
      controller.enqueue(deflated.subarray(at, at + PIECE_BYTES));
      at += PIECE_BYTES;
    },
  });
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > core.maxInflatedBytes) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  try {
    return await gather(pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit));
  } catch {
    throw new LinkError(size > core.maxInflatedBytes ? core.oversizedLink() : core.corruptLink());
  }
}
