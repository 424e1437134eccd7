// A draft as one tab holds it, with the one history that typing and every action share.

import { batch, computed, signal } from "@preact/signals";
import { type EngineFile, type Input, OPTIONS, type Options } from "../engine/input";
import { uniqueName } from "./tabs";

/** What a stored draft or a link holds. */
export interface Project extends Input {
  title: string;
  /** The chosen pod, as "namespace/name". */
  selection?: string;
  /** The name of the file in view. */
  active?: string;
  setAside?: Version["setAside"];
}

/** Its content is a Blob if it is attached: it runs, but is not put in the editor. */
export interface OpenFile extends EngineFile {
  /** Stays the same through edits, and is never given to another file. */
  id: number;
}

/** All that an edit can change. Versions share what they have in common. */
export interface Version {
  files: OpenFile[];
  /** What a link says besides its files. It overrides the Scenario, until `adoptOverrides` writes it there. */
  overrides: Options;
  /** What controls took out of the text when they were switched off, for when they are switched on. */
  setAside: Record<string, unknown>;
}

export type Direction = "undo" | "redo";

const MAX_VERSIONS = 500;
/** Of attached files that only the history holds. A dump may have hundreds of megabytes. */
const MAX_BYTES = 2 ** 30;

export const isBlank = ({ content }: EngineFile) => typeof content === "string" && content.trim() === "";

export const optionsOf = (given: Options): Options =>
  Object.fromEntries(OPTIONS.map((key) => [key, given[key]]));

let nextId = 0;

/** With the editor's line breaks, so that an offset means the same to both. */
export const newFile = ({ name, content }: EngineFile, others: OpenFile[]): OpenFile => ({
  id: nextId++,
  name: uniqueName(name, others),
  content: typeof content === "string" ? content.replace(/\r\n?/g, "\n") : content,
});

function withinLimits(past: Version[], now: Version): Version[] {
  const seen = new Set(now.files.map(({ content }) => content).filter((content) => content instanceof Blob));
  let bytes = 0;
  const tooOld = past.findLastIndex(({ files }) => {
    for (const { content } of files) {
      if (content instanceof Blob && !seen.has(content) && seen.add(content)) bytes += content.size;
    }
    return bytes > MAX_BYTES;
  });
  return past.slice(tooOld + 1).slice(-MAX_VERSIONS);
}

export class Draft {
  readonly key = nextId++;
  readonly title = signal("");
  readonly version = signal<Version>({ files: [], overrides: {}, setAside: {} });
  readonly history = signal<Record<Direction, Version[]>>({ undo: [], redo: [] });
  /** What the last change replaced. If that was `quiet`, the user keeps their place in the text. */
  last?: { version: Version; quiet: boolean };

  // Neither of these is an edit.
  readonly activeId = signal<number>();
  /** The pod that the user chose. It is kept by name, so that it lasts through edits. */
  readonly pod = signal<string>();

  readonly active = computed(() => {
    const { files } = this.version.value;
    return files.find(({ id }) => id === this.activeId.value) ?? files[0];
  });

  constructor(project: Project) {
    const files: OpenFile[] = [];
    for (const file of project.files) files.push(newFile(file, files));
    this.title.value = project.title;
    this.version.value = { files, overrides: optionsOf(project), setAside: project.setAside ?? {} };
    this.pod.value = project.selection;
    const active = files.find(({ name }) => name === project.active) ?? files.find((file) => !isBlank(file));
    this.activeId.value = active?.id;
  }

  toProject(): Project {
    const { files, overrides, setAside } = this.version.value;
    return {
      ...overrides,
      title: this.title.value,
      files: files.map(({ name, content }) => ({ name, content })),
      setAside,
      selection: this.pod.value,
      active: this.active.value?.name,
    };
  }

  /** One step of the history or, if it `joins`, more of the last one. */
  change(change: Partial<Version>, { joins = false, quiet = false } = {}) {
    const before = this.version.value;
    const after = { ...before, ...change };
    const { undo } = this.history.value;
    this.last = { version: before, quiet };
    batch(() => {
      this.history.value = { undo: joins ? undo : withinLimits([...undo, before], after), redo: [] };
      this.version.value = after;
    });
  }

  /** Also shows a file that this changes. */
  travel(direction: Direction) {
    const before = this.version.value;
    const { undo, redo } = this.history.value;
    const after = this.history.value[direction].at(-1);
    if (!after) return;
    const changed = after.files.filter((file) => !before.files.includes(file));
    this.last = { version: before, quiet: false };
    batch(() => {
      this.history.value =
        direction === "undo"
          ? { undo: undo.slice(0, -1), redo: [...redo, before] }
          : { undo: [...undo, before], redo: redo.slice(0, -1) };
      if (changed[0] && !changed.some(({ id }) => id === this.activeId.value))
        this.activeId.value = changed[0].id;
      this.version.value = after;
    });
  }
}
