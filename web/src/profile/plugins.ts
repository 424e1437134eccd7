export const PLUGIN_HELP = new Map(
  Object.entries({
    SchedulingGates: "Holds back a pod that has gates.",
    PrioritySort: "Orders the queue by priority, then by arrival.",
    NodeUnschedulable: "Rejects cordoned nodes.",
    NodeName: "Rejects all but the node that the pod names.",
    TaintToleration: "Rejects untolerated taints, and avoids PreferNoSchedule.",
    NodeAffinity: "Applies nodeSelector and node affinity.",
    NodePorts: "Rejects nodes where a host port is taken.",
    NodeResourcesFit: "Rejects nodes without room, and scores by the strategy.",
    VolumeRestrictions: "Keeps exclusive volumes from being shared.",
    NodeVolumeLimits: "Applies each CSI driver's attach limit.",
    VolumeBinding: "Keeps a pod where its volumes are or can be made.",
    VolumeZone: "Applies the zone labels of bound volumes.",
    PodTopologySpread: "Evens out matching pods.",
    InterPodAffinity: "Applies pod affinity and anti-affinity.",
    DynamicResources: "Passes every pod: resource claims are not modelled.",
    DefaultPreemption: "Evicts pods of lower priority from one node.",
    NodeResourcesBalancedAllocation: "Prefers nodes whose resources would be used equally.",
    ImageLocality: "Prefers nodes that hold the pod's images.",
    DefaultBinder: "Binds the pod.",
  }),
);

export const STRATEGIES = {
  LeastAllocated: "Prefers the emptiest node, which spreads the load.",
  MostAllocated: "Prefers the fullest node, which packs pods together.",
  RequestedToCapacityRatio: "Scores by a curve that you give.",
};
