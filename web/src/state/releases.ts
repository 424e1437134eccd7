// What the controls know of releases and their feature gates.

import type { FeatureGate, Result } from "schedlab";
import { knownReleases } from "./outcome";

type Gates = Record<string, boolean>;
type Setup = Pick<Result, "kubernetes" | "featureGates">;

export const onOrOff = (on: boolean) => (on ? "on" : "off");

/** Those that schedlab models, and that the release lets one set. */
export const gatesOf = (release: string) =>
  knownReleases.value.find(({ name }) => name === release)?.gates ?? [];

/** Unless it is set by name. AllAlpha and AllBeta set each gate of their stage. */
export const isUsuallyOn = ({ featureGates }: Setup, gate: FeatureGate) =>
  featureGates?.[`All${gate.stage}`] ?? gate.default;

export function isOn(setup: Setup, name: string) {
  const gate = gatesOf(setup.kubernetes).find((one) => one.name === name);
  return setup.featureGates?.[name] ?? (gate !== undefined && isUsuallyOn(setup, gate));
}

/** The gates that change with one: those that it needs go on with it, and those that need it go off. */
export function switched(setup: Setup, name: string, on: boolean): Gates {
  const gates = gatesOf(setup.kubernetes);
  const names = new Set([name]);
  for (const next of names) {
    const own = gates.find((gate) => gate.name === next);
    for (const gate of gates) {
      const isTied = on ? own?.needs.includes(gate.name) : gate.needs.includes(next);
      if (isTied && isOn(setup, gate.name) !== on) names.add(gate.name);
    }
  }
  return Object.fromEntries([...names].map((one) => [one, on]));
}

/** The gates that are set, and that another release lacks or locks. */
export const lostIn = (release: string, { kubernetes, featureGates = {} }: Setup) =>
  gatesOf(kubernetes)
    .map(({ name }) => name)
    .filter((name) => name in featureGates && !gatesOf(release).some((gate) => gate.name === name));
