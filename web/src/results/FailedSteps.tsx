import { batch } from "@preact/signals";
import type { StepResult } from "schedlab";
import { Capped } from "../components/Capped";
import { Notice } from "../components/Notice";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { showStep, view } from "../state/selection";

function showEvents(step: number) {
  batch(() => {
    showStep(step);
    view.value = "Timeline";
  });
}

export function FailedSteps({ steps }: { steps: StepResult[] }) {
  const failed = steps.map((step, i) => ({ ...step, number: i + 1 })).filter((step) => step.failed);
  if (failed.length === 0) return null;
  return (
    <section class="failures" aria-label="Failed steps">
      <Capped items={failed} cap={2} noun="failed steps">
        {(shown) =>
          shown.map((step) => (
            <Notice
              key={step.number}
              tone="warning"
              action={{ label: "Events", run: () => showEvents(step.number) }}
            >
              <strong>
                Step {step.number} failed: {step.description}.
              </strong>{" "}
              <Prose text={step.message ?? ""} /> <Place at={step} />
            </Notice>
          ))
        }
      </Capped>
    </section>
  );
}
