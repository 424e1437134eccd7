import { PLUGIN_HELP, STRATEGIES } from "../../profile/plugins";
import type { Field, Shape } from "../schema";
import { NODE_AFFINITY, SPREAD } from "./pod";
import { BOOLEAN, map, nameOf, oneOf } from "./shapes";

const PLUGINS = [oneOf(Object.fromEntries(PLUGIN_HELP)), nameOf("StandInPlugin")];
const NAME: Field = [
  "A plugin, or a StandInPlugin.",
  { values: (around) => PLUGINS.flatMap((shape) => shape.values?.(around) ?? []) },
];

const PLUGIN_SET = map({
  enabled: [
    "Plugins to add.",
    map({ name: NAME, weight: ["Multiplies its score. Left out, it is 1, not the default."] }),
  ],
  disabled: ['Default plugins to leave out. "*" is all of them.', map({ name: NAME })],
});

const POINTS = {
  multiPoint: "Every point that a plugin extends.",
  preEnqueue: "Holds a pod back from the queue.",
  queueSort: "Orders the queue.",
  preFilter: "Prepares for filtering, once for a pod.",
  filter: "Rules nodes out.",
  postFilter: "Runs when no node is left: preemption.",
  preScore: "Prepares for scoring, once for a pod.",
  score: "Ranks the nodes that are left.",
  reserve: "Holds what the pod needs on the chosen node.",
  permit: "Lets the pod go on, refuses it, or makes it wait.",
  preBind: "Runs before binding.",
  bind: "Binds the pod.",
  postBind: "Runs after binding.",
};

const WEIGHTED_RESOURCES = map({
  name: ["A resource.", oneOf(["cpu", "memory", "ephemeral-storage"])],
  weight: ["From 1 to 100."],
});
const CURVE = map({ utilization: ["From 0 to 100, rising."], score: ["From 0 to 10."] });

const ARGUMENTS = new Map<string | undefined, Shape>(
  Object.entries({
    NodeResourcesFit: map({
      scoringStrategy: [
        "How the room on a node becomes a score.",
        map({
          type: ["LeastAllocated by default.", oneOf(STRATEGIES)],
          resources: ["What is scored. By default cpu and memory.", WEIGHTED_RESOURCES],
          requestedToCapacityRatio: [
            "For that strategy.",
            map({ shape: ["The points of the curve.", CURVE] }),
          ],
        }),
      ],
      ignoredResources: ["Extended resources that the filter does not check."],
      ignoredResourceGroups: ["The same by domain."],
    }),
    NodeResourcesBalancedAllocation: map({ resources: ["Those to keep in balance.", WEIGHTED_RESOURCES] }),
    NodeAffinity: map({ addedAffinity: ["Applies to every pod of the profile.", NODE_AFFINITY] }),
    PodTopologySpread: map({
      defaultingType: ["Whose defaults apply to pods without constraints.", oneOf(["System", "List"])],
      defaultConstraints: ["With List. They take no labelSelector.", SPREAD],
    }),
    InterPodAffinity: map({
      hardPodAffinityWeight: ["What a placed pod's required affinity adds to the score. From 0 to 100."],
      ignorePreferredTermsOfExistingPods: [
        "Skips scoring for a pod with no preferences of its own.",
        BOOLEAN,
      ],
    }),
    DefaultPreemption: map({
      minCandidateNodesPercentage: ["The share of nodes to try. 10 by default."],
      minCandidateNodesAbsolute: ["The least number of nodes to try. 100 by default."],
    }),
    VolumeBinding: map({
      bindTimeoutSeconds: ["600 by default."],
      shape: ["Scores by storage capacity.", CURVE],
    }),
    DynamicResources: map({ filterTimeout: ["10s by default."] }),
  }),
);

const PERCENTAGE: Field = [
  "The search stops once this share of nodes is feasible. 0 adapts to the cluster's size.",
];

export const PROFILE = map({
  schedulerName: ["default-scheduler by default."],
  percentageOfNodesToScore: PERCENTAGE,
  plugins: [
    "Changes to the default plugins, by extension point.",
    map(Object.fromEntries(Object.entries(POINTS).map(([point, help]) => [point, [help, PLUGIN_SET]]))),
  ],
  pluginConfig: [
    "Arguments of plugins.",
    map({
      name: NAME,
      args: ["Those of the plugin named above.", { refine: (_, outer) => ARGUMENTS.get(outer.get("name")) }],
    }),
  ],
});

export const CONFIGURATION: Record<string, Field> = {
  profiles: ["A pod picks one with spec.schedulerName.", PROFILE],
  percentageOfNodesToScore: PERCENTAGE,
  podInitialBackoffSeconds: ["The wait after a first failed attempt. 1 by default."],
  podMaxBackoffSeconds: ["The longest wait between attempts. 10 by default."],
  extenders: [
    "The page calls none: a StandInExtender answers for each.",
    map({
      urlPrefix: ["Also names its stand-in."],
      filterVerb: ["Set if it filters."],
      prioritizeVerb: ["Set if it scores."],
      preemptVerb: ["Set if it has a say in preemption."],
      bindVerb: ["Set if it binds."],
      weight: ["Multiplies its score."],
      ignorable: ["Scheduling goes on if it fails.", BOOLEAN],
      managedResources: ["It sees only pods that ask for one of these."],
    }),
  ],
};
