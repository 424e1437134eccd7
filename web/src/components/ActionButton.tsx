import type { ComponentChildren } from "preact";

export interface Action {
  label: string;
  run: () => void;
}

interface Props {
  run: () => void;
  class?: string;
  disabled?: boolean;
  title?: string;
  "aria-label"?: string;
  children: ComponentChildren;
}

/** A double click acts once. By the second click the button may stand for something else, such as Uncordon. */
export function ActionButton({ run, ...props }: Props) {
  return <button type="button" {...props} onClick={({ detail }) => detail < 2 && run()} />;
}
