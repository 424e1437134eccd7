/** A YAML stream with one more document. */
export function withDocument(text: string, document: string): string {
  const hasDocument = /^\s*[^#\s]/m.test(text);
  return text + (text === "" || text.endsWith("\n") ? "" : "\n") + (hasDocument ? "---\n" : "") + document;
}
