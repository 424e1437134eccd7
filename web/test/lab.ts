import { expect } from "@playwright/test";
import { nodePool, type Playground } from "./page";

/** On one core the second waits 9m and the third 18m, unless the shortest goes first: then 11m and 8m. */
export const TRACE = "at,runs\n0m,10m\n1m,10m\n2m,2m\n";

export const EXPERIMENT = `apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: Shortest}
queueSort: pod.duration
---
apiVersion: schedlab/v1
kind: Experiment
seeds: 2
policies:
  - name: default
  - name: shortest
    profile: {plugins: {queueSort: {disabled: [{name: PrioritySort}], enabled: [{name: Shortest}]}}}
---
${nodePool(1, 1)}---
apiVersion: schedlab/v1
kind: Load
metadata: {name: jobs}
length: 1h
requests: {cpu: 1}
trace: {file: jobs.csv, columns: {arrival: at, duration: runs}}
`;

/** The cells of one outcome. */
export const figures = (playground: Playground, outcome: string) =>
  playground
    .region("Outcomes")
    .getByRole("row")
    .filter({ has: playground.page.getByRole("rowheader", { name: outcome, exact: true }) })
    .getByRole("cell");

export async function played(playground: Playground) {
  await expect(playground.region("Outcomes")).toBeVisible();
  await expect(playground.region("Experiment")).toHaveAttribute("aria-busy", "false");
}

export async function openExperiment(playground: Playground, text = EXPERIMENT) {
  await playground.open({ "lab.yaml": text, "jobs.csv": TRACE });
  await played(playground);
}
