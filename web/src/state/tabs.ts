export const NODES = "nodes.yaml";
export const WORKLOADS = "workloads.yaml";
export const SCHEDULER = "scheduler.yaml";
export const AUTOSCALING = "autoscaling.yaml";
export const STEPS = "steps.yaml";

/** A name that is not taken, since diagnostics name files by it. */
export function uniqueName(name: string, taken: { name: string }[]): string {
  let unique = name;
  for (let n = 2; taken.some((file) => file.name === unique); n++)
    unique = name.replace(/(\.[^./]*)?$/, `-${n}$1`);
  return unique;
}
