import { signal } from "@preact/signals";
import { recall, remember } from "../state/memory";

const [LEAST, MOST] = [20, 65];

/** The input's share of the width, in percent. */
export const split = signal(Number(recall("split")) || 42);

function move(to: number) {
  split.value = Math.min(Math.max(to, LEAST), MOST);
  remember("split", String(split.value));
}

export function Splitter() {
  return (
    <hr
      class="splitter"
      aria-label="Width of the input"
      aria-orientation="vertical"
      aria-valuenow={Math.round(split.value)}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && move((100 * event.clientX) / innerWidth)
      }
      onKeyDown={({ key }) => move(split.value + ({ ArrowLeft: -2, ArrowRight: 2 }[key] ?? 0))}
    />
  );
}
