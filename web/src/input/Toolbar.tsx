import { useRef } from "preact/hooks";
import { examples } from "../state/examples";
import { files, isEdited, openExample, openFiles } from "../state/files";

export function Toolbar() {
  const chooser = useRef<HTMLInputElement>(null);
  const current = files.value.find((file) => file.example)?.example?.name ?? "";

  function pick(select: HTMLSelectElement) {
    const example = examples.find(({ name }) => name === select.value);
    const mayReplace = () =>
      !files.value.some(isEdited) || confirm("Discard your edits and open the example?");
    if (example && mayReplace()) openExample(example);
    else select.value = current;
  }

  function open(input: HTMLInputElement) {
    openFiles([...(input.files ?? [])]);
    input.value = ""; // So that choosing the same file again is a change.
  }

  return (
    <div class="toolbar">
      <label for="example">Example</label>
      <select id="example" value={current} onChange={(event) => pick(event.currentTarget)}>
        <option value="" disabled>
          Choose one
        </option>
        {examples.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <button type="button" onClick={() => chooser.current?.click()}>
        Open files…
      </button>
      <input ref={chooser} type="file" multiple hidden onChange={(event) => open(event.currentTarget)} />
    </div>
  );
}
