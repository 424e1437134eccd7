import { ArrowLeft } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Located } from "schedlab";
import { More } from "../components/Capped";
import { Scroller } from "../components/Scroller";
import { formatBytes, formatNumber } from "../format";
import { edit } from "../state/actions";
import { useAnswer } from "../state/answers";
import { type OpenFile, placeToShow, WORKLOADS } from "../state/project";

/** Browses a file that is too large for the editor, one object at a time. */
export function Attachment({ file, bytes }: { file: OpenFile; bytes: number }) {
  const [kind, setKind] = useState("");
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(100);
  const [place, setPlace] = useState<Located>();
  const found = useAnswer(
    (api) => api.objects(file.name, kind, query.trim(), limit),
    [file.name, kind, query, limit],
  ).value;

  const wanted = placeToShow.value;
  useEffect(() => {
    if (wanted?.fileId !== file.id) return;
    placeToShow.value = undefined;
    setPlace({ file: file.name, line: wanted.line, column: wanted.column });
  }, [wanted]);

  if (place) return <Excerpt place={place} onBack={() => setPlace(undefined)} />;
  return (
    <div class="attachment">
      <div class="attachment-head">
        <h2>
          {file.name} is attached ({formatBytes(bytes)})
        </h2>
        <p class="hint">
          It is part of every run. To try a change on it, write the new or changed objects in a later file.
        </p>
        <div class="toolbar">
          <select aria-label="Kind" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
            <option value="">All kinds</option>
            {found?.kinds.map(([name, count]) => (
              <option key={name} value={name}>
                {name} ({formatNumber(count)})
              </option>
            ))}
          </select>
          <input
            type="search"
            class="grow"
            aria-label="Filter objects"
            placeholder="Filter by name"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </div>
      </div>
      <Scroller label="Objects">
        {found?.total === 0 && <p class="empty">No object matches.</p>}
        <ul class="objects">
          {found?.shown.map((object, i) => (
            <li key={i}>
              <button type="button" class="quiet" onClick={() => setPlace(object)}>
                <span class="hint">{object.kind}</span>{" "}
                <span class="name">
                  {object.namespace ? `${object.namespace}/${object.name}` : object.name}
                </span>
              </button>
            </li>
          ))}
        </ul>
        {found && (
          <More shown={limit} total={found.total} noun="objects" onMore={() => setLimit(limit * 2)} />
        )}
      </Scroller>
    </div>
  );
}

function Excerpt({ place, onBack }: { place: Located; onBack: () => void }) {
  const excerpt = useAnswer((api) => api.excerpt(place), [place]).value;
  const marked = useRef<HTMLSpanElement>(null);
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), [place]);
  useEffect(() => void marked.current?.scrollIntoView({ block: "center" }), [excerpt]);
  const { object, firstLine, lines = [] } = excerpt ?? {};
  return (
    <div class="attachment">
      <div class="attachment-head toolbar">
        <button ref={back} type="button" class="quiet icon" aria-label="Back to the objects" onClick={onBack}>
          <ArrowLeft />
        </button>
        <h2 class="grow">{object ? `${object.kind} ${object.name}` : place.file}</h2>
        {object && !excerpt?.cut && (
          <button
            type="button"
            title={`Copies it to ${WORKLOADS}`}
            onClick={() => edit((to) => to.copyObject(object.name, lines.join("\n")))}
          >
            Edit a copy
          </button>
        )}
      </div>
      <Scroller label="Text of the object">
        <pre class="excerpt">
          {lines.map((text, i) => {
            const line = firstLine && firstLine + i;
            const isMarked = line === place.line;
            return (
              <span
                key={i}
                data-line={line}
                class={isMarked ? "marked" : undefined}
                ref={isMarked ? marked : undefined}
              >
                {text}
                {"\n"}
              </span>
            );
          })}
        </pre>
      </Scroller>
    </div>
  );
}
