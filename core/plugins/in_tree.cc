#include "plugins/in_tree.h"

#include "config/behaviours.h"

namespace schedlab::plugins {

// NOLINTBEGIN(readability-redundant-declaration): some of their files come first in the unit.
extern const config::PluginDescriptor kDefaultBinder, kDefaultPreemption, kDynamicResources, kImageLocality,
    kInterPodAffinity, kNodeAffinity, kNodeDeclaredFeatures, kNodeName, kNodePorts,
    kNodeResourcesBalancedAllocation, kNodeResourcesFit, kNodeUnschedulable, kNodeVolumeLimits,
    kPodTopologySpread, kPrioritySort, kSchedulingGates, kScoringDynamicResources, kTaintToleration,
    kVolumeBinding, kVolumeRestrictions, kVolumeZone;
// NOLINTEND(readability-redundant-declaration)

config::Dialect InTreeDialect(const config::Release& release) {
  using config::Behaviour;
  using enum config::PluginRow::Presence;
  const auto devices = release.Has(Behaviour::kDynamicResources) ? kOn : kOff;
  const auto features = release.Has(Behaviour::kDeclaredFeatures)         ? kOn
                        : release.Has(Behaviour::kDeclaredFeaturesPlugin) ? kOff
                                                                          : kAbsent;
  const bool scores_devices = release.Has(Behaviour::kDynamicResourcesScore);
  return {
      release,
      {
          {kSchedulingGates},
          {kPrioritySort},
          {kNodeUnschedulable},
          {kNodeName},
          {kTaintToleration, 3},
          {kNodeAffinity, 2},
          {kNodePorts},
          {kNodeResourcesFit, 1},
          {kVolumeRestrictions},
          {kNodeVolumeLimits},
          {kVolumeBinding},
          {kVolumeZone},
          {kPodTopologySpread, 2},
          {kInterPodAffinity, 2},
          {scores_devices ? kScoringDynamicResources : kDynamicResources, scores_devices ? 2 : 0, devices},
          {kDefaultPreemption},
          {kNodeResourcesBalancedAllocation, 1},
          {kImageLocality, 1},
          {kDefaultBinder},
          {kNodeDeclaredFeatures, 0, features},
      }};
}

namespace {

void AddInTree(const config::PluginDescriptor& plugin, framework::Registry& registry) {
  plugin.add(registry, plugin.name);
  registry.MarkInTree(std::string(plugin.name));
}

}  // namespace

framework::Registry InTreeRegistry() {
  framework::Registry registry;
  for (const config::PluginRow& row : InTreeDialect().plugins) {
    if (row.exists()) AddInTree(row.plugin, registry);
  }
  return registry;
}

void AddPluginsOf(const config::Dialect& dialect, framework::Registry& registry) {
  const auto has = [](const config::Dialect& in, const config::PluginRow& row) {
    return std::ranges::any_of(in.plugins, [&](const config::PluginRow& one) {
      return one.exists() && one.plugin.add == row.plugin.add;
    });
  };
  const config::Dialect usual = InTreeDialect();
  const config::Dialect of_release = InTreeDialect(dialect.release);
  for (const config::PluginRow& row : dialect.plugins) {
    if (!row.exists() || has(usual, row)) continue;
    has(of_release, row) ? AddInTree(row.plugin, registry) : row.plugin.add(registry, row.plugin.name);
  }
}

}  // namespace schedlab::plugins
