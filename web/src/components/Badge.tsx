import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Severity } from "schedlab";

export type Tone = "good" | "warning" | "error" | "neutral";

export const TONES: Record<Severity, Tone> = { error: "error", warning: "warning", note: "neutral" };

const ICONS = { good: CircleCheck, warning: TriangleAlert, error: CircleAlert, neutral: Info };

/** Each tone has a shape of its own, so that none is told by colour alone. */
export function ToneIcon({ tone, label }: { tone: Tone; label?: string }) {
  const Icon = ICONS[tone];
  return <Icon class={`tone ${tone}`} {...(label && { role: "img", "aria-label": label })} />;
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
