import type { ComponentChildren } from "preact";
import { Scroller } from "./Scroller";

/** Its children are the rows. */
export function Table({
  label,
  columns,
  stacks,
  children,
}: {
  label: string;
  columns: string[];
  /** On a phone each row becomes a card, whose cells are headed by their columns. */
  stacks?: boolean;
  children: ComponentChildren;
}) {
  const titles = stacks ? columns.map((title, i) => [`--column-${i + 1}`, JSON.stringify(title)]) : [];
  return (
    <Scroller label={label} class="frame">
      <table class={stacks ? "stacks" : undefined} style={Object.fromEntries(titles)}>
        <thead>
          <tr>
            {columns.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </Scroller>
  );
}
