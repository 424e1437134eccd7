import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ToneIcon } from "../components/Badge";
import { Scroller } from "../components/Scroller";
import type { Entry } from "../engine/timeline";
import { formatNumber, formatSeconds } from "../format";
import { useAnswer } from "../state/answers";
import { MomentDetail } from "./MomentDetail";

/** The list shows one page of a long run: that of the chosen entry. */
export function Timeline() {
  const [wanted, setWanted] = useState(0);
  const page = useAnswer((api) => api.entries(wanted), [wanted]).value;
  const { total = 0, first = 0, entries = [], stepStarts = [] } = page ?? {};
  const end = first + entries.length;
  const at = Math.min(Math.max(wanted, first), end - 1);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    row?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [at]);

  const entry = entries[at - first];
  if (!entry) return null;
  const go = (to: number) => setWanted(Math.min(Math.max(to, 0), total - 1));
  const moves = [
    {
      label: "Previous step",
      Icon: ChevronsLeft,
      to: stepStarts.findLast((start) => start < at) ?? 0,
    },
    { label: "Previous event", Icon: ChevronLeft, to: at - 1 },
    { label: "Next event", Icon: ChevronRight, to: at + 1 },
    { label: "Next step", Icon: ChevronsRight, to: stepStarts.find((start) => start > at) ?? total },
  ];

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    go(at + by);
  }

  return (
    <div class="split-view">
      <div class="toolbar view-toolbar">
        <span class="field">
          {moves.map(({ label, Icon, to }) => (
            <button
              key={label}
              type="button"
              class="quiet icon"
              aria-label={label}
              title={label}
              onClick={() => go(to)}
            >
              <Icon />
            </button>
          ))}
        </span>
        <input
          type="range"
          class="grow"
          aria-label="Moment"
          aria-valuetext={`${entry.title} ${entry.text}`}
          min={0}
          max={total - 1}
          value={Math.min(wanted, total - 1)}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <span class="hint">
          {formatNumber(at + 1)} of {formatNumber(total)}
        </span>
      </div>
      <Scroller label="Steps and events" class="entries">
        <ol ref={list} start={first + 1} onKeyDown={onKeyDown}>
          {entries.map((one, i) => (
            <Row key={first + i} entry={one} current={one === entry} onChoose={() => go(first + i)} />
          ))}
        </ol>
        {end < total && (
          <p class="more">
            <button type="button" class="link" onClick={() => go(end)}>
              Later events
            </button>
          </p>
        )}
      </Scroller>
      <MomentDetail entry={entry} />
    </div>
  );
}

function Row({ entry, current, onChoose }: { entry: Entry; current: boolean; onChoose: () => void }) {
  return (
    <li>
      <button
        type="button"
        class={entry.event ? "entry" : "entry step"}
        aria-current={current}
        tabIndex={current ? 0 : -1}
        onClick={onChoose}
      >
        <span class="hint">{formatSeconds(entry.time)}</span> <ToneIcon tone={entry.tone} />{" "}
        <span>{entry.title}</span> <span class={entry.event ? "name" : undefined}>{entry.text}</span>{" "}
        <span class="hint">{entry.message}</span>
      </button>
    </li>
  );
}
