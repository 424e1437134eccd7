/** Moves the focus among the buttons of the element that handles the event. Returns the one that has it now. */
export function moveFocus(event: KeyboardEvent, back: string, forward: string): HTMLElement | undefined {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const at = buttons.indexOf(document.activeElement as HTMLButtonElement);
  const to = { [back]: at - 1, [forward]: (at + 1) % buttons.length, Home: 0, End: -1 }[event.key];
  if (to === undefined) return undefined;
  event.preventDefault();
  buttons.at(to)?.focus();
  return buttons.at(to);
}
