// "Edit a copy" of an attached file's object.

import type { InventoryObject } from "schedlab";
import { parseDocument, stringify } from "yaml";
import { toast } from "../components/toast";
import { ask } from "../engine/engine";
import { fileNamed, files, input, showPlace } from "../state/project";
import { uniqueName, WORKLOADS } from "../state/tabs";
import { commitText } from "./commit";
import { withDocument } from "./text";

/** With these, it would be another record of the stored object, and not a change to it. */
const SERVER_FIELDS = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"];

/** As kubectl reads it. */
const YAML = { version: "1.1", lineWidth: 0, intAsBigInt: true, uniqueKeys: false } as const;

function asManifest(text: string, { apiVersion, kind }: InventoryObject): string {
  const document = parseDocument(text, { ...YAML, customTags: (tags) => tags.filter(isNoTimestamp) });
  // It may have an alias of something outside it.
  if (document.errors.length > 0 || /[\s[,]\*\w/.test(text)) return `${text}\n`;
  const { status, ...object } = document.toJS();
  for (const field of SERVER_FIELDS) delete object.metadata?.[field];
  delete object.metadata?.annotations?.["kubectl.kubernetes.io/last-applied-configuration"];
  // An item of a typed list names no version or kind.
  return stringify({ apiVersion, kind, ...object, ...(kind === "Node" && { status }) }, YAML);
}

const isNoTimestamp = (tag: string | { tag: string }) =>
  typeof tag === "string" || !tag.tag.endsWith("timestamp");

/** As a document that updates the object, unless there is one: a later file has the last word. */
export async function copyObject(object: InventoryObject, text: string) {
  const given = input.value;
  const last = (await ask((api) => api.lastMention(given, object))) ?? object;
  if (typeof fileNamed(last.file)?.content === "string") {
    showPlace(last);
    return toast(`${last.file} updates ${object.kind} ${object.name} already. Edit it there.`);
  }
  const at = (name?: string) => files.value.findIndex((file) => file.name === name);
  const home = fileNamed(WORKLOADS);
  const { name, content } =
    typeof home?.content === "string" && at(WORKLOADS) > at(last.file)
      ? home
      : { name: uniqueName(WORKLOADS, files.value), content: "" };
  commitText(`Copied ${object.name} to ${name}`, [
    { name, content: withDocument(String(content), asManifest(text, object)) },
  ]);
}
