// What the profile's controls change in a KubeSchedulerConfiguration.

import type { Change } from "schedlab";
import { FIT, OLD_STRATEGIES, type PluginRow } from "../profile/model";

export type Control =
  | { switch: PluginRow; on: boolean; usual?: PluginRow }
  | { plugin: string; weight: number }
  | { strategy: string; curve?: unknown; scoring: PluginRow[] }
  | { percentage: number };

type Named = { name?: string }[];

interface WrittenProfile {
  schedulerName?: string;
  plugins?: Record<string, { enabled?: Named; disabled?: Named }>;
  pluginConfig?: { name?: string; args?: { scoringStrategy?: { requestedToCapacityRatio?: unknown } } }[];
}

/** As it is written, and kube-scheduler accepts it. */
interface WrittenConfiguration {
  apiVersion?: string;
  profiles?: WrittenProfile[];
}

const RISING_CURVE = [
  { utilization: 0, score: 0 },
  { utilization: 100, score: 10 },
];

export function changesOf(written: WrittenConfiguration, schedulerName: string, control: Control): Change[] {
  const { apiVersion = "", profiles = [] } = written;
  if ("percentage" in control && apiVersion.includes("beta"))
    return [{ verb: "set", path: "percentageOfNodesToScore", value: control.percentage }];
  const at = profiles.findIndex((one) => (one.schedulerName ?? "default-scheduler") === schedulerName);
  const own = inProfile(profiles[at] ?? {}, !apiVersion.endsWith("v1beta2"), control).map((change) => ({
    ...change,
    path: `profiles[${at < 0 ? profiles.length : at}].${change.path}`,
  }));
  if (at >= 0) return own;
  return [{ verb: "append", path: "profiles", value: { schedulerName }, blockLevels: 1 }, ...own];
}

function inProfile(profile: WrittenProfile, hasMultiPoint: boolean, control: Control): Change[] {
  if ("switch" in control) return switchPlugin(profile, hasMultiPoint, control);
  if ("strategy" in control)
    return [...setStrategy(profile, control), ...scoreByStrategy(profile, control.scoring)];
  if ("percentage" in control)
    return [{ verb: "set", path: "percentageOfNodesToScore", value: control.percentage }];
  const { plugin: name, weight } = control;
  const point = ["score", ...(hasMultiPoint ? ["multiPoint"] : [])].find((one) =>
    lists(profile, one, "enabled", name),
  );
  return [
    point
      ? { verb: "set", path: `plugins.${point}.enabled[name=${name}].weight`, value: weight }
      : { verb: "append", path: "plugins.score.enabled", value: { name, weight } },
  ];
}

const lists = (profile: WrittenProfile, point: string, list: "enabled" | "disabled", name: string) =>
  profile.plugins?.[point]?.[list]?.some((one) => one.name === name) ?? false;

function switchPlugin(
  profile: WrittenProfile,
  hasMultiPoint: boolean,
  { switch: { name, points, weight }, on, usual }: Extract<Control, { on: boolean }>,
): Change[] {
  const isDefault = usual !== undefined;
  const [list, contrary] = on ? (["enabled", "disabled"] as const) : (["disabled", "enabled"] as const);
  const stated = Object.keys(profile.plugins ?? {}).filter((point) => lists(profile, point, contrary, name));
  const isClosed = (point: string) => lists(profile, point, "disabled", "*");
  // v1beta2 has neither multiPoint nor preEnqueue.
  const merged = hasMultiPoint ? ["multiPoint"] : points.filter((point) => point !== "preEnqueue");
  const needed = on
    ? [...merged.filter((point) => !isDefault || isClosed(point)), ...points.filter(isClosed)]
    : merged.filter((point) => (isDefault || stated.length === 0) && !isClosed(point));
  if (on && usual && weight !== usual.weight && !needed.includes("multiPoint")) needed.push("score");
  const isWeighed = (point: string) => on && weight && (point === "score" || point === "multiPoint");
  // Additions come first, since a removal takes with it what it leaves empty.
  return [
    ...[...new Set(needed)]
      .filter((point) => !lists(profile, point, list, name))
      .map(
        (point): Change => ({
          verb: "append",
          path: `plugins.${point}.${list}`,
          value: isWeighed(point) ? { name, weight } : { name },
        }),
      ),
    ...stated.map(
      (point): Change => ({ verb: "remove", path: `plugins.${point}.${contrary}[name=${name}]` }),
    ),
  ];
}

/** A strategy counts only if its plugin scores, and in the place of those that did the same in old releases. */
function scoreByStrategy(profile: WrittenProfile, scoring: PluginRow[]): Change[] {
  const old = scoring.filter(({ name }) => OLD_STRATEGIES.includes(name));
  const changes: Change[] = [];
  const remove = (point: string, list: "enabled" | "disabled", name: string) => {
    if (lists(profile, point, list, name))
      changes.push({ verb: "remove", path: `plugins.${point}.${list}[name=${name}]` });
  };
  if (!scoring.some(({ name }) => name === FIT)) {
    const weight = old.reduce((sum, { weight = 1 }) => sum + weight, 0) || 1;
    changes.push({ verb: "append", path: "plugins.score.enabled", value: { name: FIT, weight } });
    remove("score", "disabled", FIT);
  }
  for (const { name } of old) for (const point of ["score", "multiPoint"]) remove(point, "enabled", name);
  return changes;
}

function setStrategy(
  profile: WrittenProfile,
  { strategy: type, curve: own = { shape: RISING_CURVE } }: Extract<Control, { strategy: string }>,
): Change[] {
  const name = FIT;
  const config = profile.pluginConfig?.find((one) => one.name === name);
  const strategy = `pluginConfig[name=${name}].args.scoringStrategy`;
  const curve = `${strategy}.requestedToCapacityRatio`;
  const hasCurve = config?.args?.scoringStrategy?.requestedToCapacityRatio !== undefined;
  const changes: Change[] = [{ verb: "set", path: `${strategy}.type`, value: type }];
  if (!config) changes.unshift({ verb: "append", path: "pluginConfig", value: { name }, blockLevels: 1 });
  if (type !== "RequestedToCapacityRatio" && hasCurve) changes.push({ verb: "remove", path: curve });
  if (type === "RequestedToCapacityRatio" && !hasCurve)
    changes.push({ verb: "set", path: curve, value: own, blockLevels: 2 });
  return changes;
}
