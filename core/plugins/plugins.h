#pragma once

#include "framework/registry.h"

// For the plugins' own files. Each keeps its class to itself, and offers one function that registers it.
namespace schedlab::plugins {

using namespace framework;  // NOLINT(google-build-using-namespace): a plugin is written in these terms.

void AddSchedulingGates(Registry& registry);
void AddPrioritySort(Registry& registry);
void AddNodeUnschedulable(Registry& registry);
void AddNodeName(Registry& registry);
void AddTaintToleration(Registry& registry);
void AddNodeAffinity(Registry& registry);
void AddNodePorts(Registry& registry);
void AddNodeResourcesFit(Registry& registry);
void AddVolumeRestrictions(Registry& registry);
void AddNodeVolumeLimits(Registry& registry);
void AddVolumeBinding(Registry& registry);
void AddVolumeZone(Registry& registry);
void AddPodTopologySpread(Registry& registry);
void AddInterPodAffinity(Registry& registry);
void AddDynamicResources(Registry& registry);
void AddDefaultPreemption(Registry& registry);
void AddNodeResourcesBalancedAllocation(Registry& registry);
void AddImageLocality(Registry& registry);
void AddDefaultBinder(Registry& registry);

// Those that only some releases have.
void AddScoringDynamicResources(Registry& registry);
void AddNodeDeclaredFeatures(Registry& registry);

}  // namespace schedlab::plugins
