import type { Diagnostic, Severity } from "schedlab";
import { TONES, ToneIcon } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Scroller } from "../components/Scroller";
import { formatNumber } from "../format";
import { diagnostics } from "../state/diagnostics";
import { findings } from "../state/outcome";

const ORDER: Severity[] = ["error", "warning", "note"];

export function DiagnosticList() {
  const { skipped = {} } = findings.value ?? {};
  const kinds = Object.entries(skipped).map(([kind, count]) => `${formatNumber(count)} ${kind}`);
  if (diagnostics.value.length + kinds.length === 0) return null;
  const worstFirst = diagnostics.value.toSorted(
    (a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity),
  );
  return (
    <Scroller label="Diagnostics" class="diagnostics">
      <Capped items={worstFirst} cap={25} noun="diagnostics">
        {(shown) => (
          <ul>
            {shown.map((diagnostic, i) => (
              <Item key={i} diagnostic={diagnostic} />
            ))}
            {kinds.length > 0 && (
              <li>
                <ToneIcon tone="neutral" label="note" />
                <p>Skipped, as schedlab does not read these kinds: {kinds.join(", ")}</p>
              </li>
            )}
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
          {field && <span>{field}</span>}
          <span>{code}</span>
        </p>
      </div>
    </li>
  );
}
