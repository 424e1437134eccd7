// The gallery: each file of fixtures/examples/, dealt into the page's tabs.

import { NODES, type Project, SCHEDULER, STEPS, WORKLOADS } from "./project";

export interface Example extends Project {
  name: string;
  notice: string;
  tryThis: string;
}

const texts = import.meta.glob<string>("../../../fixtures/examples/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

const FIRST = "pending-pod.yaml";

function tabOf(document: string): string {
  const kind = /^kind: (\w+)/m.exec(document)?.[1] ?? "";
  if (/^(NodePool|Node|CSINode)$/.test(kind)) return NODES;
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

function read(path: string, text: string): Example {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const heading = /^(#.*\n)*/.exec(text)?.[0] ?? "";
  const [title = name, ...lines] = heading.split("\n").map((line) => line.replace(/^# ?/, ""));
  const paragraphs = lines.join("\n").split(/\n(?=[A-Z]\w+: |With --)/);
  const part = (label: string) =>
    paragraphs
      .find((paragraph) => paragraph.startsWith(`${label}: `))
      ?.slice(label.length + 2)
      .replaceAll("\n", " ")
      .trim();

  const documents = text
    .slice(heading.length)
    .split(/^---\n/m)
    .map(forReaders)
    .filter(Boolean);
  const comment = heading.replace(/^# Try: .*the remedy.*\n/m, `# Try: uncomment the remedy in ${STEPS}.\n`);
  const files = [NODES, WORKLOADS, SCHEDULER, STEPS].map((tab) => ({
    name: tab,
    content: (tab === WORKLOADS ? comment : "") + documents.filter((one) => tabOf(one) === tab).join("---\n"),
  }));
  return { name, title, files, notice: part("Notice") ?? "", tryThis: part("Remedy") ?? part("Try") ?? "" };
}

/** The page opens on the first. */
export const examples: Example[] = Object.entries(texts)
  .map(([path, text]) => read(path, text))
  .sort((a, b) => Number(b.name === FIRST) - Number(a.name === FIRST));
