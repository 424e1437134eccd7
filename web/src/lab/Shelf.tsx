import { Prose } from "../components/Prose";
import { openExample } from "../state/drafts";
import type { Policy } from "../state/shelf";
import "./shelf.css";

export function Shelf({ policies, onOpen }: { policies: Policy[]; onOpen?: () => void }) {
  function open(policy: Policy) {
    openExample(policy);
    onOpen?.();
  }
  return (
    <ul class="gallery shelf" aria-label="Policies">
      {policies.map((policy) => (
        <li key={policy.name}>
          <h4>
            <button type="button" onClick={() => open(policy)}>
              {policy.title}
            </button>
          </h4>
          <p>
            <strong>Wins:</strong> <Prose text={policy.wins} />
          </p>
          <p>
            <strong>Loses:</strong> <Prose text={policy.loses} />
          </p>
        </li>
      ))}
    </ul>
  );
}
