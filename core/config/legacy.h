#pragma once

#include <algorithm>
#include <array>
#include <string_view>

// What today's kube-scheduler no longer has, and a Policy or the legacy switch brings back.
namespace schedlab::config {

inline constexpr auto kLegacyPlugins = std::to_array<std::string_view>({
    "AzureDiskLimits",
    "CheckNodeDiskPressure",
    "CheckNodeMemoryPressure",
    "CheckNodePIDPressure",
    "CinderLimits",
    "EBSLimits",
    "GCEPDLimits",
    "GeneralPredicates",
    "NodeLabel",
    "NodePreferAvoidPods",
    "NodeResourcesLeastAllocated",
    "NodeResourcesMostAllocated",
    "RequestedToCapacityRatio",
    "SelectorSpread",
    "ServiceAffinity",
});

inline bool IsLegacyPlugin(std::string_view name) { return std::ranges::binary_search(kLegacyPlugins, name); }

// For messages.
inline constexpr std::string_view kLegacySwitch = "pass --legacy or set `legacy: true` in the Scenario";

}  // namespace schedlab::config
