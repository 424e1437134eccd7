import { useState } from "preact/hooks";

interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  disabled?: boolean;
  onCommit: (value: number) => void;
}

/** A whole number that the YAML holds. What is being typed stays until the field is left. */
export function NumberField({ label, value, min, max, disabled, onCommit }: Props) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      required
      aria-label={label}
      {...{ min, max, disabled }}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={({ currentTarget: field }) => field.reportValidity() && onCommit(field.valueAsNumber)}
      onBlur={() => setTyped(undefined)}
    />
  );
}
