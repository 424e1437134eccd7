import { knownReleases } from "../state/outcome";

const UNCHECKED = "No real scheduler has checked it yet";

/** The options of a select, the newest first. */
export function ReleaseOptions({ prefix = "", disabled }: { prefix?: string; disabled?: string }) {
  const options = (checked: boolean) =>
    knownReleases.value
      .filter((release) => release.checked === checked)
      .map(({ name, patch }) => (
        <option
          key={name}
          value={name}
          title={checked ? `As ${patch} decides` : UNCHECKED}
          disabled={name === disabled}
        >
          {prefix + name}
        </option>
      ));
  const unchecked = options(false);
  return (
    <>
      {unchecked.length > 0 && <optgroup label={UNCHECKED}>{unchecked}</optgroup>}
      <optgroup label="Checked against Kubernetes">{options(true)}</optgroup>
    </>
  );
}
