import { type ReadonlySignal, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { Notice } from "./Notice";

/** A component whose code is fetched when it is first shown, and `isDue`. Until then it is `Meanwhile`. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { isDue, Meanwhile }: { isDue?: ReadonlySignal<boolean>; Meanwhile?: ComponentType<Props> } = {},
) {
  const loaded = signal<ComponentType<Props>>();
  let asked = false;
  return (props: Props) => {
    if (!asked && isDue?.value !== false) {
      asked = true;
      load()
        .catch(() => Missing)
        .then((component) => {
          loaded.value = component;
        });
    }
    const Component = loaded.value ?? Meanwhile;
    return Component ? <Component {...props} /> : null;
  };
}

function Missing() {
  return (
    <Notice tone="error" action={{ label: "Reload", run: () => location.reload() }}>
      This part of the page could not be loaded.
    </Notice>
  );
}
