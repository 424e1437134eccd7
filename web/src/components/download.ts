export function download(name: string, content: Blob) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read it only after asking where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
