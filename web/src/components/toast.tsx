import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type Action, ActionButton } from "./ActionButton";

const shown = signal<{ text: string; action?: Action }>();

/** Says what was just done. It stays until it is dismissed or another takes its place. */
export function toast(text: string, action?: Action) {
  shown.value = { text, action };
}

export function dismissToast() {
  shown.value = undefined;
}

export function Toast() {
  const { text, action } = shown.value ?? {};
  const run = () => {
    dismissToast();
    action?.run();
  };
  return (
    <section class="toasts" aria-label="Last action" aria-live="polite">
      {text && (
        <div class="toast">
          <span>{text}</span>
          {action && <ActionButton run={run}>{action.label}</ActionButton>}
          <button type="button" class="icon" aria-label="Dismiss" onClick={dismissToast}>
            <X />
          </button>
        </div>
      )}
    </section>
  );
}
