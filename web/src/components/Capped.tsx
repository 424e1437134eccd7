import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../format";

interface Props<T> {
  items: T[];
  /** If there are more than those. */
  total?: number;
  /** How many to show at first. */
  cap: number;
  /** What the items are, in the plural. */
  noun: string;
  children: (shown: T[]) => ComponentChildren;
}

/** The start of a list that may be very long, and a button that doubles it. */
export function Capped<T>({ items, total = items.length, cap, noun, children }: Props<T>) {
  const [limit, setLimit] = useState(cap);
  return (
    <>
      {children(items.slice(0, limit))}
      <More
        shown={Math.min(limit, items.length)}
        total={total}
        noun={noun}
        onMore={limit < items.length ? () => setLimit(limit * 2) : undefined}
      />
    </>
  );
}

export function More({
  shown,
  total,
  noun,
  onMore,
}: {
  shown: number;
  total: number;
  noun: string;
  onMore?: () => void;
}) {
  if (total <= shown) return null;
  return (
    <p class="more">
      {formatNumber(shown)} of {formatNumber(total)} {noun}
      {onMore && (
        <button type="button" class="link" aria-label={`Show more ${noun}`} onClick={onMore}>
          Show more
        </button>
      )}
    </p>
  );
}

/** "a, b, c and 4 more", within a sentence. The last words show more. */
export function Some<T>({
  items,
  total = items.length,
  cap,
  children,
}: Omit<Props<T>, "noun" | "children"> & { children: (item: T) => ComponentChildren }) {
  const [limit, setLimit] = useState(cap);
  const shown = items.slice(0, limit);
  const rest = `${formatNumber(total - shown.length)} more`;
  return (
    <>
      {shown.map((item, i) => [i > 0 && ", ", children(item)])}
      {total > shown.length && " and "}
      {limit < items.length ? (
        <button type="button" class="link" onClick={() => setLimit(Math.max(limit * 2, 100))}>
          {rest}
        </button>
      ) : (
        total > shown.length && rest
      )}
    </>
  );
}
