import type { Look } from "./lines";

/** A sample of a variant's line. */
export function Stroke({ look: { colour, dash } }: { look: Look }) {
  return (
    <svg class="stroke" viewBox="0 0 22 10" aria-hidden="true">
      <path d="M0 5H22" stroke={colour} stroke-width="2.5" stroke-dasharray={dash.join(" ")} />
    </svg>
  );
}
