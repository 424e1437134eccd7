import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { StepResult } from "schedlab";
import { showStep, step } from "../state/selection";

export function StepPicker({ steps }: { steps: StepResult[] }) {
  if (steps.length === 0) return null;
  const at = step.value;
  return (
    <div class={at < steps.length ? "field step-picker earlier" : "field step-picker"}>
      <label for="step">After</label>
      <select id="step" value={at} onChange={(event) => showStep(Number(event.currentTarget.value))}>
        <option value={0}>the input</option>
        {steps.map(({ description, failed, pending }, i) => (
          <option key={i} value={i + 1}>
            {i + 1}. {description}
            {failed ? " (failed)" : pending > 0 ? ` (${pending} Pending)` : ""}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="quiet icon"
        aria-label="Previous step"
        aria-disabled={at === 0}
        onClick={() => showStep(Math.max(at - 1, 0))}
      >
        <ChevronLeft />
      </button>
      <button
        type="button"
        class="quiet icon"
        aria-label="Next step"
        aria-disabled={at === steps.length}
        onClick={() => showStep(Math.min(at + 1, steps.length))}
      >
        <ChevronRight />
      </button>
      {at < steps.length && (
        <button type="button" class="link" onClick={() => showStep()}>
          To the end
        </button>
      )}
    </div>
  );
}
