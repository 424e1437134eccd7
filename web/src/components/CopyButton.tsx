import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [copied, setCopied] = useState<{ text: string; worked: boolean }>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied({ text, worked: true });
    } catch {
      setCopied({ text, worked: false });
    }
  }
  const worked = copied?.text === text ? copied.worked : undefined;
  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {worked ? <Check /> : <Copy />}
      {worked === undefined ? label : worked ? "Copied" : "Select and copy it"}
    </button>
  );
}
