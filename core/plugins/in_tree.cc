#include "plugins/in_tree.h"

#include "config/behaviours.h"
#include "plugins/legacy/plugins.h"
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

void AddPluginsOf(const config::Release& release, Registry& registry) {
  using config::Behaviour;
  if (!release.Has(Behaviour::kInTreeVolumeLimitsRemoved)) AddVolumeCounts(registry);
  if (release.Has(Behaviour::kDynamicResourcesScore)) AddScoringDynamicResources(registry);
  if (release.Has(Behaviour::kDeclaredFeaturesPlugin) || release.Has(Behaviour::kDeclaredFeatures))
    AddNodeDeclaredFeatures(registry);
}

}  // namespace schedlab::plugins
