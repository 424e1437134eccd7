#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace schedlab::config {

// Who runs the control plane.
enum class Provider : uint8_t { kNone, kEks, kGke, kAks, kOpenShift };

// In the order of the enumerators.
inline constexpr auto kProviderNames =
    std::to_array<std::string_view>({"none", "eks", "gke", "aks", "openshift"});

}  // namespace schedlab::config
