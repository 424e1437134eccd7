#include "legacy/legacy.h"

#include "config/behaviours.h"
#include "plugins/in_tree.h"

namespace schedlab::plugins {

// NOLINTBEGIN(readability-redundant-declaration): some of their files come first in the unit.
extern const config::PluginDescriptor kAzureDiskLimits, kCheckNodeDiskPressure, kCheckNodeMemoryPressure,
    kCheckNodePidPressure, kCinderLimits, kEbsLimits, kGcePdLimits, kGeneralPredicates, kNodeLabel,
    kNodePreferAvoidPods, kNodeResourcesLeastAllocated, kNodeResourcesMostAllocated,
    kRequestedToCapacityRatio, kSelectorSpread, kServiceAffinity;
// NOLINTEND(readability-redundant-declaration)

}  // namespace schedlab::plugins

namespace schedlab::legacy {

// NOLINTBEGIN(readability-redundant-declaration): some of their files come first in the unit.
extern const config::BetaVersions kBetaVersions;
// NOLINTEND(readability-redundant-declaration)

config::Dialect DialectOf(const config::Release& release, bool switched_on) {
  using namespace plugins;  // NOLINT(google-build-using-namespace): for the descriptors.
  using enum config::PluginRow::Presence;
  config::Dialect dialect = InTreeDialect(release);
  if (switched_on) dialect.beta = &kBetaVersions;
  const auto presence = switched_on ? kOff : kRemoved;
  for (const auto& plugin :
       {kCheckNodeDiskPressure, kCheckNodeMemoryPressure, kCheckNodePidPressure, kGeneralPredicates,
        kNodeLabel, kNodePreferAvoidPods, kNodeResourcesLeastAllocated, kNodeResourcesMostAllocated,
        kRequestedToCapacityRatio, kSelectorSpread, kServiceAffinity}) {
    dialect.plugins.push_back({plugin, 0, presence});
  }
  const bool gone = release.Has(config::Behaviour::kInTreeVolumeLimitsRemoved);
  for (const auto& plugin : {kAzureDiskLimits, kCinderLimits, kEbsLimits, kGcePdLimits})
    dialect.plugins.push_back({plugin, 0, gone ? presence : kOff, /*invalid_in_v1=*/!switched_on});
  return dialect;
}

}  // namespace schedlab::legacy
