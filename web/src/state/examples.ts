// A file of fixtures/examples/, dealt into the page's tabs.

import first from "../../../fixtures/examples/pending-pod.yaml?raw";
import type { Project } from "./draft";
import { NODES, SCHEDULER, STEPS, WORKLOADS } from "./tabs";

export interface Example extends Project {
  name: string;
  notice: string;
  tryThis: string;
}

function tabOf(document: string): string {
  const kind = /^kind: (\w+)/m.exec(document)?.[1] ?? "";
  if (/^(NodePool|Autoscaler|Node|CSINode|ResourceSlice|DeviceClass|DeviceTaintRule)$/.test(kind))
    return NODES;
  if (/^(KubeSchedulerConfiguration|Policy|ConfigMap|StandIn\w+)$/.test(kind)) return SCHEDULER;
  return kind === "Scenario" ? STEPS : WORKLOADS;
}

const REMEDY = "  # The remedy.\n";

/**
 * The page stops at the surprise, with the remedy in comments. Expectations are left out: they test the example, and
 * would fail as soon as a reader did what it suggests.
 */
function forReaders(document: string): string {
  if (tabOf(document) !== STEPS) return document;
  const [before = "", remedy] = document.replace(/^ {2}- expect:.*\n( {4}.*\n)*/gm, "").split(REMEDY);
  if (remedy !== undefined)
    return `${before}  # The remedy. Select the lines below, and press Ctrl-/.\n${remedy.replace(/^ {2}/gm, "  # ")}`;
  return before.replace(/^steps:\n(?! )/m, "").replace(/^apiVersion: .*\nkind: Scenario\n$/, "");
}

export function readExample(name: string, text: string): Example {
  const heading = /^(#.*\n)*/.exec(text)?.[0] ?? "";
  const line = (label: string) => new RegExp(`^# ${label}(.*)`, "m").exec(heading)?.[1] ?? "";
  const documents = text
    .slice(heading.length)
    .split(/^---\n/m)
    .map(forReaders)
    .filter(Boolean);
  const comment = heading + (text.includes(REMEDY) ? `# ${STEPS} has the remedy, in comments.\n` : "");
  const files = [NODES, WORKLOADS, SCHEDULER, STEPS].map((tab) => ({
    name: tab,
    content: (tab === WORKLOADS ? comment : "") + documents.filter((one) => tabOf(one) === tab).join("---\n"),
  }));
  return { name, title: line(""), files, notice: line("Notice: "), tryThis: line("Try: ") };
}

/** The page opens on it. */
export const firstExample = readExample("pending-pod.yaml", first);
