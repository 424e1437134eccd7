import { ArrowLeft } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LabVariant } from "schedlab";
import { ClusterPanel } from "../cluster/ClusterPanel";
import { Notice } from "../components/Notice";
import { Working } from "../components/Working";
import { askForMoment } from "../engine/engine";
import { formatSeconds, messageOf } from "../format";
import { Summary } from "../results/Summary";
import { MomentContext } from "../state/answers";
import { closeMoment, type OpenMoment, openMoment } from "../state/moment";
import { draft, input } from "../state/project";

/** Replays it, and again after each edit. The last good one stays in view meanwhile. */
function useReplay(moment: OpenMoment) {
  const given = input.value;
  const [last, setLast] = useState<{ of?: [OpenMoment, unknown]; isGone?: boolean; error?: string }>({});
  useEffect(() => {
    const stop = new AbortController();
    const { variant, seed, time, chosen, outcome } = moment;
    const wanted = chosen.peek()?.kind === "pod" ? chosen.peek()?.id : undefined;
    const of: typeof last.of = [moment, given];
    askForMoment(stop.signal, (api) => api.openMoment(given, { variant, seed, time }, wanted)).then(
      (shown) => {
        if (stop.signal.aborted) return;
        if (shown)
          outcome.value = { ...shown, input: given, soFar: given, broken: false, draft: draft.peek() };
        setLast({ of, isGone: !shown });
      },
      (error) => stop.signal.aborted || setLast({ of, error: messageOf(error) }),
    );
    return () => stop.abort();
  }, [moment, given]);
  return { ...last, pending: last.of?.[0] !== moment || last.of[1] !== given };
}

/** The cluster at one second of one run of the lab. */
export function Moment({ moment, variants }: { moment: OpenMoment; variants: LabVariant[] }) {
  const { variant, seed, time, chosen } = moment;
  const { isGone, ...asked } = useReplay(moment);
  const outcome = moment.outcome.value;

  const back = useRef<HTMLButtonElement>(null);
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => {
    back.current?.focus();
  }, []);
  function leave() {
    closeMoment();
    // Once the report is no longer inert.
    requestAnimationFrame(() => opener?.focus({ preventScroll: true }));
  }

  const names = [...new Set([...variants.map(({ name }) => name), variant])];
  const under = (other: string) =>
    openMoment({ variant: other, seed, time }, chosen.value ?? outcome?.focus?.subject);
  return (
    <section class="lab-moment" aria-label="A moment of the lab" aria-busy={asked.pending}>
      <div class="toolbar moment-bar">
        <button ref={back} type="button" onClick={leave}>
          <ArrowLeft /> Back to the results
        </button>
        <h2>
          The lab at {formatSeconds(time)}, seed {seed}
        </h2>
        <label class="field">
          under
          <select value={variant} onChange={(event) => under(event.currentTarget.value)}>
            {names.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <Summary />
      </div>
      {isGone && (
        <Notice tone="warning">
          <strong>Stale.</strong> The text has an error, or no longer has this policy.
        </Notice>
      )}
      <Working asked={{ ...asked, value: outcome }} doing="Replaying the run up to this moment" />
      {outcome?.cluster && (
        <div class={isGone ? "grow stale" : "grow"}>
          <MomentContext value={outcome}>
            <ClusterPanel outcome={outcome} />
          </MomentContext>
        </div>
      )}
    </section>
  );
}
