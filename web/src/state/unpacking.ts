// The limit on a file's size, and gzip.

/** As kMaxFileBytes of the core, which would see a file only when it is in memory. */
const MAX_FILE_BYTES = 2 ** 30;
const TOO_LARGE = `It holds more than ${MAX_FILE_BYTES >> 20} MiB.`;
/** A longer text is unpacked twice: once to be measured, and once to be kept. */
const KEPT_UNMEASURED = 64 << 20;

const inflate = (packed: Blob) => packed.stream().pipeThrough(new DecompressionStream("gzip"));

/** The file itself, unless it is in gzip. Rejects one that is damaged or too large. */
export async function unpack(file: Blob, signal: AbortSignal): Promise<Blob> {
  if (file.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return file;

  const reader = inflate(file).getReader();
  const pieces: BlobPart[] = [];
  let size = 0;
  while (size <= MAX_FILE_BYTES) {
    signal.throwIfAborted();
    const { value } = await reader.read().catch(() => {
      throw new Error("The gzip file is damaged or cut off, or is several joined together.");
    });
    if (!value) return size <= KEPT_UNMEASURED ? new Blob(pieces) : new Response(inflate(file)).blob();
    size += value.length;
    if (size <= KEPT_UNMEASURED) pieces.push(value);
  }
  await reader.cancel();
  throw new Error(TOO_LARGE);
}
