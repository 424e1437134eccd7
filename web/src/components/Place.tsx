import type { Located } from "schedlab";
import { fileNamed, showPlace } from "../state/project";

/** A link to a line of the input. */
export function Place({ at }: { at: Located | undefined }) {
  if (at?.file === undefined) return null;
  const label = at.line === undefined ? at.file : `${at.file}:${at.line}`;
  if (!fileNamed(at.file)) return <span class="place">{label}</span>;
  return (
    <button type="button" class="link place" onClick={() => showPlace(at)}>
      {label}
    </button>
  );
}
