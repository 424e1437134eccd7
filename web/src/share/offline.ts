import { effect } from "@preact/signals";
import { findings } from "../state/outcome";

/** Has the whole page kept for use offline, once that no longer delays the first result. */
export function keepForOffline() {
  // There is none where the page came over plain HTTP.
  if (import.meta.env.DEV || !navigator.serviceWorker) return;
  const stop = effect(() => {
    if (!findings.value) return;
    queueMicrotask(() => stop());
    // A private window may refuse. The page then only needs the network.
    navigator.serviceWorker.register("service-worker.js").catch(() => {});
  });
}
