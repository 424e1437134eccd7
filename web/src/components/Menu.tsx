import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Action } from "./ActionButton";
import { moveFocus } from "./focus";

interface Props {
  /** What the button says. Give a `name` too if that is only an icon. */
  label: ComponentChildren;
  name?: string;
  items: Action[];
}

const ITEM_HEIGHT = 28;

export function Menu({ label, name, items }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);

  function place() {
    const anchor = button.current?.getBoundingClientRect();
    if (!anchor || !menu.current) return;
    menu.current.style.top = `${Math.min(anchor.bottom + 4, innerHeight - ITEM_HEIGHT * (items.length + 1))}px`;
    menu.current.style.right = `${Math.max(document.documentElement.clientWidth - anchor.right, 8)}px`;
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        class={name ? "quiet icon" : ""}
        aria-label={name}
        title={name}
        aria-haspopup="menu"
        popovertarget={id}
        onClick={place}
      >
        {label}
      </button>
      <div
        ref={menu}
        id={id}
        class="menu"
        popover="auto"
        role="menu"
        onKeyDown={(event) => moveFocus(event, "ArrowUp", "ArrowDown")}
      >
        {items.map((item, i) => (
          <button
            key={item.label}
            type="button"
            role="menuitem"
            autofocus={i === 0}
            onClick={() => {
              menu.current?.hidePopover();
              item.run();
            }}
          >
            {item.label}
          </button>
        ))}
      </div>
    </>
  );
}
