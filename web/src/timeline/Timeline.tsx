import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ToneIcon } from "../components/Badge";
import { Scroller } from "../components/Scroller";
import { formatNumber, formatSeconds } from "../format";
import { useAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";
import { type Entry, entriesOf } from "./entries";
import { MomentDetail } from "./MomentDetail";

/** The list shows one page of a long run: that of the chosen entry. */
const PAGE = 200;

export function Timeline({ outcome }: { outcome: Outcome }) {
  const events = useAnswer((api) => api.events()).value;
  const entries = useMemo(() => entriesOf(outcome.result.steps ?? [], events ?? []), [events]);
  const [wanted, setWanted] = useState(0);
  const at = Math.min(wanted, entries.length - 1);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    row?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [at]);

  const entry = entries[at];
  if (!events || !entry) return null;
  const go = (to: number) => setWanted(Math.min(Math.max(to, 0), entries.length - 1));
  const nextStep = entries.findIndex((one, i) => i > at && !one.event);
  const moves = [
    {
      label: "Previous step",
      Icon: ChevronsLeft,
      to: entries.findLastIndex((one, i) => i < at && !one.event),
    },
    { label: "Previous event", Icon: ChevronLeft, to: at - 1 },
    { label: "Next event", Icon: ChevronRight, to: at + 1 },
    { label: "Next step", Icon: ChevronsRight, to: nextStep < 0 ? entries.length : nextStep },
  ];
  const first = at - (at % PAGE);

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
          max={entries.length - 1}
          value={at}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <span class="hint">
          {formatNumber(at + 1)} of {formatNumber(entries.length)}
        </span>
      </div>
      <Scroller label="Steps and events" class="entries">
        <ol ref={list} start={first + 1} onKeyDown={onKeyDown}>
          {entries.slice(first, first + PAGE).map((one, i) => (
            <Row key={first + i} entry={one} current={one === entry} onChoose={() => go(first + i)} />
          ))}
        </ol>
        {first + PAGE < entries.length && (
          <p class="more">
            <button type="button" class="link" onClick={() => go(first + PAGE)}>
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
