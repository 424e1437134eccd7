import { signal } from "@preact/signals";
import { X } from "lucide-preact";

const shown = signal<{ text: string; undo?: () => void }>();

/** Says what was just done. It stays until it is dismissed or another takes its place. */
export function toast(text: string, undo?: () => void) {
  shown.value = { text, undo };
}

export function dismissToast() {
  shown.value = undefined;
}

export function Toast() {
  const { text, undo } = shown.value ?? {};
  return (
    <section class="toasts" aria-label="Last action" aria-live="polite">
      {text && (
        <div class="toast">
          <span>{text}</span>
          {undo && (
            <button
              type="button"
              onClick={() => {
                dismissToast();
                undo();
              }}
            >
              Undo
            </button>
          )}
          <button type="button" class="icon" aria-label="Dismiss" onClick={dismissToast}>
            <X />
          </button>
        </div>
      )}
    </section>
  );
}
