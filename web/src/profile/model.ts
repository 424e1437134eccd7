// The effective configuration, as the rows of a table.

export const FIT = "NodeResourcesFit";
/** Each was a plugin of its own until Kubernetes 1.23. */
export const OLD_STRATEGIES = [
  "NodeResourcesLeastAllocated",
  "NodeResourcesMostAllocated",
  "RequestedToCapacityRatio",
];

interface PluginRef {
  name: string;
  weight?: number;
}

export interface Profile {
  schedulerName: string;
  percentageOfNodesToScore?: number;
  plugins: Record<string, { enabled?: PluginRef[] }>;
  pluginConfig: {
    name: string;
    args: { scoringStrategy?: { type: string; requestedToCapacityRatio?: unknown } };
  }[];
}

export interface Configuration {
  percentageOfNodesToScore: number;
  profiles: Profile[];
  extenders?: { urlPrefix: string; weight: number }[];
}

export interface PluginRow extends PluginRef {
  points: string[];
}

export function pluginsOf(profile: Profile | undefined): Map<string, PluginRow> {
  const rows = new Map<string, PluginRow>();
  for (const [point, { enabled = [] }] of Object.entries(profile?.plugins ?? {})) {
    for (const { name, weight } of enabled) {
      const row = rows.get(name);
      rows.set(name, { name, weight: weight ?? row?.weight, points: [...(row?.points ?? []), point] });
    }
  }
  return rows;
}
