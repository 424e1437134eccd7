import type { Subject } from "../engine/subject";
import { shortName } from "../format";
import { select } from "../state/selection";

/** The name of a pod, node or workload, which leads to it. */
export function Ref(subject: Subject) {
  return (
    <button type="button" class="link name" onClick={() => select(subject)}>
      {shortName(subject.id)}
    </button>
  );
}
