// Scenarios on their way in: a link, a shared file, or the files of `schedlab serve`.

import { signal } from "@preact/signals";
import { ask } from "../engine/engine";
import { type EngineFile, forEngine } from "../engine/input";
import { messageOf } from "../format";
import { contentOf } from "../state/content";
import { optionsOf } from "../state/draft";
import { openProject } from "../state/drafts";
import { recall, remember } from "../state/memory";
import { showShared } from "../state/selection";
import { uniqueName } from "../state/tabs";

/** What could not be opened, and why. */
export const refusal = signal<{ what: string; why: string }>();

async function open(source: Blob, title: string) {
  const scenario = await ask(async (api) => api.openShared(source));
  if (typeof scenario === "string") throw new Error(scenario);
  const files: EngineFile[] = [];
  for (const { name, text } of scenario.files)
    files.push(forEngine({ name: uniqueName(name, files), content: await contentOf(new Blob([text])) }));
  const { changed, options } = await ask((api) => api.adoptOptions({ files, ...optionsOf(scenario) }));
  const adopted = new Map([...files, ...changed].map((file) => [file.name, file]));
  const pod = scenario.selection?.pod;
  await openProject({ title, files: [...adopted.values()], selection: pod, ...options });
  showShared(scenario.view, pod);
}

const refuse = (what: string) => (error: unknown) => {
  refusal.value = { what, why: messageOf(error) };
};

/** Opens it as a draft of its own, if it is a shared file or holds a link. Otherwise false. */
export async function openIfShared(name: string, file: Blob): Promise<boolean> {
  const start = new Uint8Array(await file.slice(0, 200).arrayBuffer());
  if (!(await ask((api) => api.isShared(start)).catch(() => false))) return false;
  await open(file, name).catch(refuse(name));
  return true;
}

const hasLink = () => /^#v(\d|$)/.test(location.hash);

async function openLink() {
  await open(new Blob([location.href]), "Shared scenario");
  // It is a draft now. With the link left in the address, a reload would put aside the edits made since.
  history.replaceState(null, "", location.pathname + location.search);
}

async function openServed(address: string) {
  const response = await fetch(address).catch(() => {
    throw new Error("schedlab serve is no longer running");
  });
  if (!response.ok) throw new Error(await response.text());
  const file = await response.blob();
  // A reload keeps the edits made here in view, unless the files have changed too.
  const digest = new Uint32Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer())).join();
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "reload" && recall("served") === digest) return;
  await open(file, "Served files");
  remember("served", digest);
}

/** Opens what the page was visited for, if anything, and any link that is put in the address later. */
export async function openArrivals() {
  addEventListener("hashchange", () => hasLink() && openLink().catch(refuse("This link")));
  const served = document.querySelector<HTMLMetaElement>("meta[name=schedlab-scenario]")?.content;
  if (hasLink()) await openLink().catch(refuse("This link"));
  else if (served) await openServed(served).catch(refuse("The served files"));
}
