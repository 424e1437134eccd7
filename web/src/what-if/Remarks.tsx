import type { Diagnostic } from "schedlab";
import { Badge, TONES } from "../components/Badge";
import { Capped } from "../components/Capped";
import { Notice } from "../components/Notice";
import { Prose } from "../components/Prose";
import { findings } from "../state/outcome";

/** The errors, warnings and notes of an answer that are not under the editor already. */
export function Remarks({ diagnostics = [] }: { diagnostics?: Diagnostic[] }) {
  const known = new Set(findings.value?.diagnostics.map(({ message }) => message));
  const own = new Map(
    diagnostics.filter(({ message }) => !known.has(message)).map((one) => [one.message, one]),
  );
  // Those with no place are about the answer itself.
  const sorted = [...own.values()].sort((a, b) => Number(Boolean(a.file)) - Number(Boolean(b.file)));
  return (
    <Capped items={sorted} cap={4} noun="remarks">
      {(shown) =>
        shown.map(({ severity, message }) => (
          <Notice key={message} tone={TONES[severity]}>
            <p class="sentence">
              <Prose text={message} />
            </p>
          </Notice>
        ))
      }
    </Capped>
  );
}

/** For an answer that counts nodes of Karpenter's. */
export function Estimate({ diagnostics = [] }: { diagnostics?: Diagnostic[] }) {
  if (!diagnostics.some(({ code }) => code === "estimate")) return null;
  return (
    <p class="hint">
      <Badge tone="neutral">Estimate</Badge> The size and the number of Karpenter's new nodes are a guess.
    </p>
  );
}
