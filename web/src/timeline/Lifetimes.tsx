import { Capped } from "../components/Capped";
import type { Turn } from "../engine/timeline";
import { countOf, formatSeconds } from "../format";
import { Section } from "../inspector/parts";
import { useAnswer } from "../state/answers";

/** A bar for each node that came or went, over the time of the run. A line marks `now`. */
export function Lifetimes({ now, onChoose }: { now: number; onChoose: (entry: number) => void }) {
  const { lives = [], end = 0 } = useAnswer((api) => api.lifetimes()).value ?? {};
  if (lives.length === 0) return null;
  const place = (time: number) => `${(100 * time) / (end || 1)}%`;
  const link = (name: string, verb: string, turn?: Turn) =>
    turn && (
      <button
        type="button"
        class="link"
        aria-label={`${name} ${verb} at ${formatSeconds(turn.time)}`}
        onClick={() => onChoose(turn.entry)}
      >
        {verb} at {formatSeconds(turn.time)}
      </button>
    );
  return (
    <Section
      title="Nodes that come and go"
      aside={`${countOf(lives.length, "node")} in ${formatSeconds(end)}`}
    >
      <Capped items={lives} cap={8} noun="nodes">
        {(shown) => (
          <ul class="lifetimes" style={{ "--now": place(now) }}>
            {shown.map(({ name, joined, left }, i) => (
              <li key={i}>
                <span class="name">{name}</span>{" "}
                <span
                  class="lifetime"
                  style={{ "--from": place(joined?.time ?? 0), "--to": place(left?.time ?? (end || 1)) }}
                />
                <span>
                  {link(name, "joins", joined)}
                  {joined && left && ", "}
                  {link(name, "leaves", left)}
                </span>
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </Section>
  );
}
