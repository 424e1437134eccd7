import type { Diagnostic, Severity } from "schedlab";
import { Badge, type Tone } from "../components/Badge";
import { Capped } from "../components/Capped";
import { files, showPlace } from "../state/files";
import { outcome } from "../state/outcome";

const ORDER: Severity[] = ["error", "warning", "note"];
const TONES: Record<Severity, Tone> = { error: "error", warning: "warning", note: "neutral" };

export function DiagnosticList() {
  const diagnostics = outcome.value?.result.diagnostics ?? [];
  if (diagnostics.length === 0) return null;
  const worstFirst = diagnostics.toSorted((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="diagnostics" aria-label="Diagnostics" tabIndex={0}>
      <Capped items={worstFirst} cap={25} noun="diagnostics">
        {(shown) => (
          <ul>
            {shown.map((diagnostic, i) => (
              <li key={i}>
                <Badge tone={TONES[diagnostic.severity]}>{diagnostic.severity}</Badge>
                <div>
                  <p>{diagnostic.message}</p>
                  <p class="where">
                    <Place {...diagnostic} />
                    {diagnostic.field && !diagnostic.message.includes(diagnostic.field) && (
                      <span>{diagnostic.field}</span>
                    )}
                    <span>{diagnostic.code}</span>
                  </p>
                </div>
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </section>
  );
}

function Place({ file: name, line, column }: Diagnostic) {
  if (name === undefined) return null;
  const label = [name, line, column].filter((part) => part !== undefined).join(":");
  const file = files.value.find((open) => open.name === name);
  if (typeof file?.content !== "string" || line === undefined) return <span>{label}</span>;
  return (
    <button type="button" class="link" onClick={() => showPlace(file, line, column ?? 1)}>
      {label}
    </button>
  );
}
