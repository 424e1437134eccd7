#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "document/text.h"

// The one place that reads what a kubelet wrote into its node's Ready condition. The reason is
// KubeletNotReady whatever is wrong.
namespace schedlab::api {

// For a link: a text that is read alike, and holds nothing of the user's.
inline constexpr std::string_view kNetworkNotReady = "container runtime network not ready";

inline bool SaysNetworkIsNotReady(std::string_view message) {
  constexpr std::array<std::string_view, 3> kWords = {"network not ready", "NetworkPluginNotReady",
                                                      "cni plugin not initialized"};
  return std::ranges::any_of(kWords, [&](std::string_view words) { return document::Has(message, words); });
}

}  // namespace schedlab::api
