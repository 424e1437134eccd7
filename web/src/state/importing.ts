// Where files, folders and pasted text land: in the draft that was open when they were given, or in a new one.

import { batch, signal } from "@preact/signals";
import { toast } from "../components/toast";
import { ask } from "../engine/engine";
import { type EngineFile, forEngine } from "../engine/input";
import { countOf, formatSome, messageOf } from "../format";
import { commit } from "./actions";
import { isBlank, newFile, type OpenFile } from "./draft";
import { deleteDraft, isHeld, keeper, show, startDraft, unreadable } from "./drafts";
import type { Keeper } from "./keeper";
import { hasLoad, isTable } from "./loads";
import { inputOf } from "./project";
import { readSources, type Source } from "./reading";
import { WORKLOADS } from "./tabs";

/** Those under way. */
export const readings = signal<ReadonlyMap<AbortController, { done: number; total: number; path: string }>>(
  new Map(),
);

export function importText(text: string) {
  const path = /^\s*[{[]/.test(text) ? "pasted.json" : "pasted.yaml";
  return importFiles(() => [{ path, read: async () => new Blob([text]) }]);
}

/** `find` is called at once. */
export async function importFiles(find: (signal: AbortSignal) => Source[] | Promise<Source[]>) {
  const target = keeper.value;
  const wasUntouched = target.standing.value === "untouched";
  const reading = new AbortController();
  const { signal } = reading;
  const end = () => {
    readings.value = new Map([...readings.value].filter(([one]) => one !== reading));
  };
  signal.addEventListener("abort", end);
  const report = (done: number, total: number, path: string) => {
    if (!signal.aborted) readings.value = new Map(readings.value).set(reading, { done, total, path });
  };
  report(0, 0, "the folder");
  try {
    const { files, faults, unrelated } = await readSources(await find(signal), signal, report);
    const given = inputOf(target.draft.version.value);
    const dumps =
      files.length > 0 && !wasUntouched
        ? await ask((api) => api.dumps(given, files.map(forEngine)))
        : { held: [], added: [] };
    signal.throwIfAborted();
    const leftOut =
      unrelated.length > 0 ? ` Left out, with no Kubernetes objects: ${formatSome(unrelated, 3)}` : "";
    batch(() => {
      unreadable.value = faults;
      if (files.length === 0) return leftOut && toast(leftOut);
      const isNewDump = dumps.added.length > 0 && dumps.held.length === 0;
      // A trace is of no use without its Load.
      const isForLoad = files.every(({ name }) => isTable(name)) && hasLoad(given.files);
      if ((wasUntouched && !isForLoad) || isNewDump || !isHeld(target))
        return landAlone(files, target, isNewDump, leftOut);
      return landIn(target, files, dumps, leftOut);
    });
  } catch (error) {
    if (!signal.aborted) unreadable.value = [`The files could not be read. ${messageOf(error)}`];
  }
  end();
}

const describe = (files: EngineFile[]) =>
  files.length > 2 ? countOf(files.length, "file") : files.map(({ name }) => name).join(" and ");

const titleOf = ({ draft }: Keeper) => `“${draft.title.value || "Untitled"}”`;

function landAlone(files: EngineFile[], target: Keeper, mayJoin: boolean, more: string) {
  const forChanges = files.some(({ name }) => name === WORKLOADS) ? [] : [{ name: WORKLOADS, content: "" }];
  const started = startDraft({ title: files[0]?.name.split("/")[0] ?? "", files: [...files, ...forChanges] });
  const said = `Started a new draft with ${describe(files)}.${more}`;
  // The user has gone on to other work, which stays in view.
  if (keeper.value !== target || (!mayJoin && target.standing.value !== "untouched"))
    return toast(said, { label: "Open", run: () => show(started) });
  show(started);
  const { version } = started.draft;
  const asStarted = version.value;
  const join = () => {
    show(target);
    landIn(target, files, { held: [], added: [] }, "");
    if (version.value === asStarted) void deleteDraft(started.id.value);
  };
  if (mayJoin) toast(said, { label: `Add to ${titleOf(target)} instead`, run: join });
  else if (more) toast(said);
}

/**
 * A newer dump takes the place of the older, and so does what comes with it of its namesake. So does a trace, which
 * a Load finds by its name.
 */
function landIn(target: Keeper, read: EngineFile[], dumps: Record<"held" | "added", string[]>, more: string) {
  const { draft } = target;
  let { files } = draft.version.value;
  const isRenewal = dumps.added.length > 0;
  const isRenewed = (name: string) => read.some((file) => file.name === name);
  const older = dumps.held.filter((name) => !isRenewed(name));
  const replaced: OpenFile[] = [];
  const added = read.map((file) => {
    const namesake = files.find(({ name }) => name === file.name);
    const olderName = dumps.added.includes(file.name) && !dumps.held.includes(file.name) && older.shift();
    const old =
      files.find(({ name }) => name === olderName) ??
      (namesake && (isRenewal || isBlank(namesake) || isTable(file.name)) ? namesake : undefined);
    if (old && !isBlank(old)) replaced.push(old);
    const others = files.filter((one) => one !== old);
    // A later object updates an earlier one, so an attached file goes before those that try changes on it.
    const firstText = others.findIndex(({ content }) => typeof content === "string");
    const at = old
      ? files.indexOf(old)
      : file.content instanceof Blob && firstText >= 0
        ? firstText
        : others.length;
    const one = newFile(file, others);
    files = others.toSpliced(at, 0, one);
    return one;
  });
  const said =
    replaced.length > 0
      ? `Replaced ${describe(replaced)} with ${describe(added)}`
      : `Added ${describe(added)}`;
  batch(() => {
    draft.activeId.value = added[0]?.id;
    if (keeper.value === target) return commit(`${said}.${more}`, { files });
    draft.change({ files });
    toast(`${said} in ${titleOf(target)}.${more}`, { label: "Open", run: () => show(target) });
  });
}
