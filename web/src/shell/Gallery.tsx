import { useState } from "preact/hooks";
import { Dialog } from "../components/Dialog";
import { FilterField } from "../components/FilterField";
import { Prose } from "../components/Prose";
import { Shelf } from "../lab/Shelf";
import { openExample } from "../state/drafts";
import type { Example } from "../state/examples";
import { examples } from "../state/gallery";
import { shelf } from "../state/shelf";

const SHELF = "Policies to try in the Lab";

export function Gallery({ onClose }: { onClose: () => void }) {
  const [query, setQuery] = useState("");
  const matching = examples.filter(({ name, topic, title, notice, tryThis }) =>
    `${name} ${topic} ${title} ${notice} ${tryThis}`.toLowerCase().includes(query),
  );
  const policies = shelf.filter(({ name, title, about, wins, loses }) =>
    `${name} ${SHELF} ${title} ${about} ${wins} ${loses}`.toLowerCase().includes(query),
  );
  return (
    <Dialog title="Examples" wide onClose={onClose}>
      <div class="toolbar">
        <p class="hint grow">Each begins with something to try. Your own work stays under Drafts.</p>
        <FilterField noun="examples" placeholder="Such as preempt" onFilter={setQuery} />
      </div>
      {matching.length + policies.length === 0 && <p class="empty">No example matches.</p>}
      {[...Map.groupBy(matching, ({ topic }) => topic)].map(([topic, own]) => (
        <section key={topic} class="topic">
          <h3>{topic}</h3>
          <ul class="gallery">
            {own.map((example) => (
              <Card key={example.name} example={example} onClose={onClose} />
            ))}
          </ul>
        </section>
      ))}
      {policies.length > 0 && (
        <section class="topic">
          <h3>{SHELF}</h3>
          <Shelf policies={policies} onOpen={onClose} />
        </section>
      )}
    </Dialog>
  );
}

function Card({ example, onClose }: { example: Example; onClose: () => void }) {
  function open() {
    openExample(example);
    onClose();
  }
  return (
    <li>
      <h4>
        <button type="button" onClick={open}>
          {example.title}
        </button>
      </h4>
      <p>
        <Prose text={example.notice} />
      </p>
    </li>
  );
}
