// What the profile's controls do to a KubeSchedulerConfiguration.

import { isMap, isSeq, type YAMLMap } from "yaml";
import { addBlock, findItem, listAt, mapAt, nodeOf, remove, set } from "./yaml";

export function profileIn(configuration: YAMLMap, schedulerName: string): YAMLMap {
  const profiles = listAt(configuration, "profiles");
  const found = profiles.items
    .filter(isMap)
    .find((one) => (one.get("schedulerName") ?? "default-scheduler") === schedulerName);
  return found ?? addBlock(profiles, { schedulerName });
}

export function switchPlugin(
  profile: YAMLMap,
  name: string,
  on: boolean,
  isDefault: boolean,
  weight?: number,
) {
  const plugins = mapAt(profile, "plugins");
  for (const { key, value: point } of [...plugins.items]) {
    if (!isMap(point)) continue;
    const contrary = on ? "disabled" : "enabled";
    const list = point.get(contrary);
    const item = findItem(list, name);
    if (!isSeq(list) || !item) continue;
    remove(list, item, profile);
    if (list.items.length === 0) remove(point, contrary, profile);
    if (point.items.length === 0) remove(plugins, String(key), profile);
  }
  const disabled = plugins.getIn(["multiPoint", "disabled"]);
  const comesByItself = isDefault && !findItem(disabled, "*");
  if (on !== comesByItself) {
    const list = listAt(mapAt(plugins, "multiPoint"), on ? "enabled" : "disabled");
    if (!findItem(list, name)) list.add(nodeOf(on && weight ? { name, weight } : { name }));
  }
  if (plugins.items.length === 0) remove(profile, "plugins", profile);
}

export function setWeight(profile: YAMLMap, name: string, weight: number) {
  const listed = (point: string) => findItem(profile.getIn(["plugins", point, "enabled"]), name);
  const item = listed("score") ?? listed("multiPoint");
  if (item) set(item, "weight", weight);
  else listAt(mapAt(profile, "plugins", "score"), "enabled").add(nodeOf({ name, weight }));
}

const RISING_CURVE = [
  { utilization: 0, score: 0 },
  { utilization: 100, score: 10 },
];

export function setStrategy(profile: YAMLMap, type: string) {
  const configs = listAt(profile, "pluginConfig");
  const config = findItem(configs, "NodeResourcesFit") ?? addBlock(configs, { name: "NodeResourcesFit" });
  const strategy = mapAt(config, "args", "scoringStrategy");
  set(strategy, "type", type);
  if (type !== "RequestedToCapacityRatio") remove(strategy, "requestedToCapacityRatio", config);
  else if (!strategy.has("requestedToCapacityRatio"))
    set(mapAt(strategy, "requestedToCapacityRatio"), "shape", RISING_CURVE);
}
