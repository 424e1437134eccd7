import { batch } from "@preact/signals";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { ToneIcon } from "../components/Badge";
import { Scroller } from "../components/Scroller";
import type { Entry } from "../engine/timeline";
import { formatNumber, formatSeconds } from "../format";
import { useAnswer } from "../state/answers";
import { choice } from "../state/project";
import { showStep, step } from "../state/selection";
import { MomentDetail } from "./MomentDetail";

/** The chosen entry. It counts while its step is the chosen one. */
const position = choice(0);

/** The list shows one page of a long run: that of the chosen entry. */
export function Timeline() {
  const wanted = position.value;
  const number = step.value;
  const { value: page, pending } = useAnswer((api) => api.entries(wanted, number), [wanted, number]);
  const { total = 0, at = 0, first = 0, entries = [], stepStarts = [] } = page ?? {};
  const end = first + entries.length;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    const scroller = list.current?.parentElement;
    if (!row || !scroller) return;
    if (scroller.contains(document.activeElement)) return row.focus();
    // To the top, so that what follows from it shows too.
    const [own, frame] = [row.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (stepStarts.includes(at) || own.top < frame.top || own.bottom > frame.bottom)
      scroller.scrollTop += own.top - frame.top - 4;
  }, [at]);

  const entry = entries[at - first];
  if (!entry) return null;
  function go(to: number) {
    const within = Math.min(Math.max(to, 0), total - 1);
    batch(() => {
      position.value = within;
      showStep(stepStarts.findLastIndex((start) => start <= within));
    });
  }
  // Keys may come faster than pages.
  const from = pending && stepStarts.findLastIndex((start) => start <= wanted) === number ? wanted : at;
  const moves = [
    { label: "Previous event", Icon: ChevronLeft, to: from - 1 },
    { label: "Next event", Icon: ChevronRight, to: from + 1 },
  ];

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    go(from + by);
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
          value={from}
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
      <MomentDetail entry={entry} onChoose={go} />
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
