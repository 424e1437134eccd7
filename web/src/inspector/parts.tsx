import type { ComponentChildren } from "preact";
import { Some } from "../components/Capped";
import { Ref } from "../components/Ref";
import type { Subject } from "../engine/subject";

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="section" aria-label={title}>
      <div class="section-head">
        <h3>{title}</h3>
        {aside && <span class="hint">{aside}</span>}
      </div>
      {children}
    </section>
  );
}

/** Kubernetes' own words. */
export function Message({ from = "Kubernetes", text }: { from?: string; text: string }) {
  return (
    <p class="message">
      <span>{from} says</span> <samp>{text}</samp>
    </p>
  );
}

const MAX_REFS = 6;

export function Refs({
  kind,
  ids,
  count = ids.length,
}: {
  kind: Subject["kind"];
  ids: string[];
  count?: number;
}) {
  return (
    <Some items={ids} total={count} cap={MAX_REFS}>
      {(id) => <Ref key={id} kind={kind} id={id} />}
    </Some>
  );
}
