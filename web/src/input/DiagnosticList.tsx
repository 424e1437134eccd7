import type { Diagnostic, Severity } from "schedlab";
import { type Tone, ToneIcon } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Scroller } from "../components/Scroller";
import { findings } from "../state/outcome";

const ORDER: Severity[] = ["error", "warning", "note"];
const TONES: Record<Severity, Tone> = { error: "error", warning: "warning", note: "neutral" };

export function DiagnosticList() {
  const diagnostics = findings.value?.diagnostics ?? [];
  if (diagnostics.length === 0) return null;
  const worstFirst = diagnostics.toSorted((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
  return (
    <Scroller label="Diagnostics" class="diagnostics">
      <Capped items={worstFirst} cap={25} noun="diagnostics">
        {(shown) => (
          <ul>
            {shown.map((diagnostic, i) => (
              <Item key={i} diagnostic={diagnostic} />
            ))}
          </ul>
        )}
      </Capped>
    </Scroller>
  );
}

function Item({ diagnostic }: { diagnostic: Diagnostic }) {
  const { severity, message, field, code } = diagnostic;
  return (
    <li>
      <ToneIcon tone={TONES[severity]} label={severity} />
      <div>
        <p>
          <Prose text={message} />
        </p>
        <p class="where">
          <Place at={diagnostic} />
          {field && !message.includes(field) && <span>{field}</span>}
          <span>{code}</span>
        </p>
      </div>
    </li>
  );
}
