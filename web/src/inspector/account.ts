import { useRef } from "preact/hooks";
import type { PodAccount } from "schedlab";
import { type Asked, useAnswer } from "../state/answers";
import type { Outcome } from "../state/outcome";

/** Why a pod stands where it does after the chosen step. One pod's account comes with the outcome. */
export function useAccount({ focus }: Outcome, pod: string | undefined): Asked<PodAccount | undefined> {
  const given = focus?.subject.id === pod ? focus?.account : undefined;
  const asked = useAnswer(pod === undefined || given ? undefined : (api) => api.pod(pod), [pod]);
  const last = useRef<PodAccount>(undefined);
  if (!asked.pending) last.current = given ?? asked.value;
  return { pending: asked.pending, value: last.current };
}
