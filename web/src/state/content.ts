/** A larger file is attached. */
export const MAX_EDITED_BYTES = 500_000;

// The bytes are copied, since a File becomes unreadable when it changes on disk.
export async function contentOf(file: Blob): Promise<string | Blob> {
  const bytes = await file.arrayBuffer();
  if (bytes.byteLength > MAX_EDITED_BYTES) return new Blob([bytes]);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new Blob([bytes]); // The core reads other encodings, or says what is wrong.
  }
}
