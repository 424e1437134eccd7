import type { ComponentChildren } from "preact";
import { type Tone, ToneIcon } from "./Badge";

interface Props {
  tone: Tone;
  action?: { label: string; run: () => void };
  children: ComponentChildren;
}

export function Notice({ tone, action, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "note"}>
      <ToneIcon tone={tone} />
      <div>{children}</div>
      {action && (
        <button type="button" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  );
}
