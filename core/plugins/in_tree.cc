#include "plugins/in_tree.h"

#include "plugins/plugins.h"

namespace schedlab::plugins {

Registry InTreeRegistry() {
  Registry registry;
  AddSchedulingGates(registry);
  AddPrioritySort(registry);
  AddNodeUnschedulable(registry);
  AddNodeName(registry);
  AddTaintToleration(registry);
  AddNodeAffinity(registry);
  AddNodePorts(registry);
  AddNodeResourcesFit(registry);
  AddVolumeRestrictions(registry);
  AddNodeVolumeLimits(registry);
  AddVolumeBinding(registry);
  AddVolumeZone(registry);
  AddPodTopologySpread(registry);
  AddInterPodAffinity(registry);
  AddDynamicResources(registry);
  AddDefaultPreemption(registry);
  AddNodeResourcesBalancedAllocation(registry);
  AddImageLocality(registry);
  AddDefaultBinder(registry);
  return registry;
}

}  // namespace schedlab::plugins
