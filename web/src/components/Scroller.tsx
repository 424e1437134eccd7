import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  class?: string;
  busy?: boolean;
  children: ComponentChildren;
}

/** A region that may overflow, and so can take the focus for the keyboard to scroll it. */
export function Scroller({ label, class: more = "", busy, children }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <section class={`scroller ${more}`} aria-label={label} aria-busy={busy} tabIndex={0}>
      {children}
    </section>
  );
}
