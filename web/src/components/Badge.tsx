import type { ComponentChildren } from "preact";

export type Tone = "good" | "warning" | "error" | "neutral";

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
