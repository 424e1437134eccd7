// What can be done to nodes and workloads. Each adds steps to the Scenario.

import type { NodeView } from "schedlab";
import type { Action } from "../components/ActionButton";
import { edit } from "../state/actions";
import { labelOf, POOL, ZONE } from "./model";

/** Longer than pods tolerate an unreachable node by default. */
const UNTIL_EVICTED = { wait: "10m" };

function action(label: string, what: string, ...steps: object[]): Action {
  return { label, run: () => edit((to) => to.addSteps(`Added a step: ${what}`, ...steps)) };
}

export const failNodes = (label: string, name: string, target: object) =>
  action(label, `fail ${name}, and wait 10m`, { fail: target }, UNTIL_EVICTED);

export function nodeActions(node: NodeView): Action[] {
  const { name } = node;
  const zone = labelOf(node, ZONE);
  const target = { node: name };
  return [
    node.cordoned
      ? action("Uncordon", `uncordon ${name}`, { uncordon: target })
      : action("Cordon", `cordon ${name}`, { cordon: target }),
    action("Drain", `drain ${name}`, { drain: target }),
    failNodes("Fail the node", name, target),
    ...(zone === undefined ? [] : [failNodes("Fail the zone", zone, { nodes: { [ZONE]: zone } })]),
  ];
}

export function groupActions(key: string, value: string): Action[] {
  const target = key === POOL ? { pool: value } : { nodes: { [key]: value } };
  return [
    action("Cordon all", `cordon ${value}`, { cordon: target }),
    action("Drain all", `drain ${value}`, { drain: target }),
    ...(key === POOL ? [action("Upgrade", `upgrade ${value}`, { upgrade: target })] : []),
    failNodes(key === ZONE ? "Fail the zone" : "Fail all", value, target),
  ];
}

/** Its name has its kind: "deployment/web". */
type Workload = { namespace: string; name: string };

const targetOf = ({ namespace, name }: Workload) => ({
  workload: name,
  ...(namespace !== "default" && { namespace }),
});

export const scale = (workload: Workload, replicas: number) =>
  action("Scale", `scale ${workload.name} to ${replicas}`, { scale: { ...targetOf(workload), replicas } });

export const restart = (workload: Workload) =>
  action("Restart", `restart ${workload.name}`, { restart: targetOf(workload) });
