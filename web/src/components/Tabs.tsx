import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { moveFocus } from "./focus";

interface Props<T> {
  label: string;
  /** The id of the element that shows the chosen tab. */
  panel: string;
  tabs: { id: T; label: ComponentChildren; dim?: boolean }[];
  chosen: T | undefined;
  onChoose: (id: T) => void;
}

export function Tabs<T extends string | number>({ label, panel, tabs, chosen, onChoose }: Props<T>) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current
      ?.querySelector("[aria-selected=true]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return (
    <div
      ref={list}
      class="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={(event) => moveFocus(event, "ArrowLeft", "ArrowRight")?.click()}
    >
      {tabs.map(({ id, label, dim }) => (
        <button
          key={id}
          type="button"
          role="tab"
          class={dim ? "dim" : undefined}
          aria-selected={id === chosen}
          aria-controls={panel}
          tabIndex={id === chosen ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
