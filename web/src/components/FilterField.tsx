interface Props {
  /** What it narrows down, in the plural. */
  noun: string;
  placeholder: string;
  onFilter: (lowerCase: string) => void;
}

/** Of a dialog's list. It has the focus when that opens. */
export function FilterField({ noun, placeholder, onFilter }: Props) {
  return (
    <input
      type="search"
      aria-label={`Filter ${noun}`}
      placeholder={placeholder}
      autofocus
      onInput={(event) => onFilter(event.currentTarget.value.trim().toLowerCase())}
    />
  );
}
