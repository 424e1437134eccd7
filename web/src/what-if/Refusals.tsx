import type { Diagnostic } from "schedlab";
import { Notice } from "../components/Notice";
import type { Outcome } from "../state/outcome";

/** The errors of an answer that the run in view does not have too. */
export function Refusals({ diagnostics = [], outcome }: { diagnostics?: Diagnostic[]; outcome: Outcome }) {
  const known = new Set(outcome.result.diagnostics.map(({ message }) => message));
  const own = new Set(
    diagnostics
      .filter(({ severity, message }) => severity === "error" && !known.has(message))
      .map(({ message }) => message),
  );
  return (
    <>
      {[...own].slice(0, 5).map((message) => (
        <Notice key={message} tone="error">
          {message}
        </Notice>
      ))}
    </>
  );
}
