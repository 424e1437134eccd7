#include "plugins/legacy/legacy.h"

#include "plugins/legacy/plugins.h"

namespace schedlab::plugins {

void AddLegacyPlugins(Registry& registry) {
  AddGeneralPredicates(registry);
  AddNodeLabel(registry);
  AddNodePreferAvoidPods(registry);
  AddNodePressure(registry);
  AddResourceScorers(registry);
  AddSelectorSpread(registry);
  AddServiceAffinity(registry);
  AddVolumeCounts(registry);
}

}  // namespace schedlab::plugins
