import { useState } from "preact/hooks";
import { Dialog } from "../components/Dialog";
import { Prose } from "../components/Prose";
import { openExample } from "../state/drafts";
import { examples } from "../state/examples";

export function Gallery({ onClose }: { onClose: () => void }) {
  const [query, setQuery] = useState("");
  const matching = examples.filter(({ name, title, notice, tryThis }) =>
    `${name} ${title} ${notice} ${tryThis}`.toLowerCase().includes(query.trim().toLowerCase()),
  );
  return (
    <Dialog title="Examples" wide onClose={onClose}>
      <div class="toolbar">
        <p class="hint grow">Each runs here as you edit it. Your own work stays under Drafts.</p>
        <input
          type="search"
          aria-label="Filter examples"
          placeholder="spread, preempt, volume…"
          autofocus
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      {matching.length === 0 && <p class="empty">No example matches.</p>}
      <ul class="gallery">
        {matching.map((example) => (
          <li key={example.name}>
            <h3>
              <button
                type="button"
                onClick={() => {
                  openExample(example);
                  onClose();
                }}
              >
                {example.title}
              </button>
            </h3>
            <dl>
              <dt>Notice</dt>
              <dd>
                <Prose text={example.notice} />
              </dd>
              <dt>Try</dt>
              <dd>
                <Prose text={example.tryThis} />
              </dd>
            </dl>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
