import type { Asked } from "../state/answers";
import { Delayed } from "./Delayed";
import { Notice } from "./Notice";

/** How a long question is getting on, or why it has no answer. */
export function Working({ asked, doing }: { asked: Asked<unknown>; doing: string }) {
  const { pending, progress, error } = asked;
  if (!pending) return error === undefined ? null : <Notice tone="error">schedlab stopped: {error}</Notice>;
  return (
    <Delayed>
      <label class={asked.value === undefined ? "working" : "working again"}>
        {doing}…<progress {...(progress?.total ? { value: progress.done, max: progress.total } : {})} />
      </label>
    </Delayed>
  );
}
