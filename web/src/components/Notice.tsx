import type { ComponentChildren } from "preact";
import { type Action, ActionButton } from "./ActionButton";
import { type Tone, ToneIcon } from "./Badge";

interface Props {
  tone: Tone;
  action?: Action;
  children: ComponentChildren;
}

export function Notice({ tone, action, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "note"}>
      <ToneIcon tone={tone} />
      <div>{children}</div>
      {action && <ActionButton run={action.run}>{action.label}</ActionButton>}
    </div>
  );
}
