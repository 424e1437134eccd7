/** A handler that gives a signal the value of its field. */
export const setTo = (target: { value?: string }) => (event: { currentTarget: { value: string } }) => {
  target.value = event.currentTarget.value;
};
