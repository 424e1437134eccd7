import { ArrowLeft } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Located } from "schedlab";
import { ActionButton } from "../components/ActionButton";
import { More } from "../components/Capped";
import { Scroller } from "../components/Scroller";
import { formatBytes, formatNumber } from "../format";
import { edit } from "../state/actions";
import { useAnswer } from "../state/answers";
import type { OpenFile } from "../state/draft";
import { input, placeToShow } from "../state/project";
import { Listing } from "./Listing";

/** Browses a file that is too large for the editor, one object at a time. */
export function Attachment({ file, bytes }: { file: OpenFile; bytes: number }) {
  const [kind, setKind] = useState("");
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(100);
  const [place, setPlace] = useState<Located>();
  const found = useAnswer(
    (api) => api.objects(input.value, file.name, kind, query.trim(), limit),
    [file, kind, query, limit],
  ).value;

  const wanted = placeToShow.value;
  useEffect(() => {
    if (wanted?.fileId !== file.id) return;
    placeToShow.value = undefined;
    setPlace({ file: file.name, line: wanted.line, column: wanted.column });
  }, [wanted]);

  if (place) return <Excerpt file={file} place={place} onBack={() => setPlace(undefined)} />;
  return (
    <div class="attachment">
      <div class="attachment-head">
        <h2>
          {file.name} is attached <span class="hint">{formatBytes(bytes)}</span>
        </h2>
        <p class="hint">
          It is part of every run. To try a change on it, write the new or changed objects in another file.
        </p>
        <input
          type="search"
          aria-label="Filter objects"
          placeholder="Filter by namespace or name"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <ul class="kinds" aria-label="Kinds">
          {found?.kinds.map(([name, count]) => (
            <li key={name}>
              <button
                type="button"
                aria-pressed={name === kind}
                onClick={() => setKind(name === kind ? "" : name)}
              >
                {name} <span class="hint">{formatNumber(count)}</span>
              </button>
            </li>
          ))}
        </ul>
      </div>
      <Scroller label="Objects">
        {!found && <p class="empty">Reading it…</p>}
        {found?.total === 0 && <p class="empty">No object matches.</p>}
        <ul class="objects">
          {found?.shown.map((object, i) => (
            <li key={i}>
              <button type="button" class="quiet" onClick={() => setPlace(object)}>
                <span class="hint">{object.kind}</span>{" "}
                <span class="name">
                  {object.namespace && <span class="hint">{object.namespace}/</span>}
                  {object.name}
                </span>{" "}
                <span class="hint">line {formatNumber(object.line ?? 1)}</span>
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

function Excerpt({ file, place, onBack }: { file: OpenFile; place: Located; onBack: () => void }) {
  const excerpt = useAnswer((api) => api.excerpt(input.value, place), [file, place]).value;
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), [place]);
  const { object, firstLine, lines = [] } = excerpt ?? {};
  return (
    <div class="attachment">
      <div class="attachment-head toolbar">
        <button ref={back} type="button" class="quiet icon" aria-label="Back to the objects" onClick={onBack}>
          <ArrowLeft />
        </button>
        <h2 class="grow">{object ? `${object.kind} ${object.name}` : place.file}</h2>
        {object && !excerpt?.cut && (
          <ActionButton
            title="Copies it to a later file, where it updates the original"
            run={() => edit(async () => (await import("../edits/copy")).copyObject(object, lines.join("\n")))}
          >
            Edit a copy
          </ActionButton>
        )}
      </div>
      <Scroller label="Text of the object">
        <Listing lines={lines} firstLine={firstLine} marked={place.line} />
      </Scroller>
    </div>
  );
}
