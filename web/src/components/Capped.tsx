import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../format";

interface Props<T> {
  items: T[];
  /** How many to show at first. */
  cap: number;
  /** What the items are, in the plural. */
  noun: string;
  children: (shown: T[]) => ComponentChildren;
}

/** The start of a list that may be very long, and a button that doubles it. */
export function Capped<T>({ items, cap, noun, children }: Props<T>) {
  const [limit, setLimit] = useState(cap);
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > limit && (
        <p class="more">
          {formatNumber(limit)} of {formatNumber(items.length)} {noun}
          <button type="button" aria-label={`Show more ${noun}`} onClick={() => setLimit(limit * 2)}>
            Show more
          </button>
        </p>
      )}
    </>
  );
}
