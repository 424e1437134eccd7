// What can be done to a file as a whole. Each is a step of the draft's history.

import { batch } from "@preact/signals";
import { commit } from "./actions";
import { newFile, type OpenFile } from "./draft";
import { draft, files, showFile } from "./project";
import { WORKLOADS } from "./tabs";

const allBut = (file: OpenFile) => files.value.filter(({ id }) => id !== file.id);

export function addEmptyFile() {
  const file = newFile({ name: "untitled.yaml", content: "" }, files.value);
  batch(() => {
    draft.value.change({ files: [...files.value, file] });
    showFile(file.id);
  });
}

export function removeFile(file: OpenFile) {
  const left = allBut(file);
  const neighbour = left[Math.min(files.value.indexOf(file), left.length - 1)];
  batch(() => {
    showFile(neighbour?.id);
    commit(`Removed ${file.name}`, {
      files: neighbour ? left : [newFile({ name: WORKLOADS, content: "" }, [])],
    });
  });
}

export const renameFile = (file: OpenFile, name: string) =>
  commit(`Renamed ${file.name} to ${name}`, {
    files: files.value.map((one) => (one.id === file.id ? { ...one, name } : one)),
  });

export const moveToFront = (file: OpenFile) =>
  commit(`Moved ${file.name} to the front`, { files: [file, ...allBut(file)] });
