#pragma once

#include "plugins/plugins.h"

// For the legacy plugins' own files.
namespace schedlab::plugins {

void AddGeneralPredicates(Registry& registry);
void AddNodeLabel(Registry& registry);
void AddNodePreferAvoidPods(Registry& registry);
void AddNodePressure(Registry& registry);
void AddResourceScorers(Registry& registry);
void AddSelectorSpread(Registry& registry);
void AddServiceAffinity(Registry& registry);
void AddVolumeCounts(Registry& registry);

}  // namespace schedlab::plugins
