#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace schedlab::config {

struct DefaultPlugin {
  std::string_view name;
  int32_t weight = 0;
};

// What differs between Kubernetes releases. Code asks for a named behaviour, never for a version.
struct Release {
  std::string_view name;   // "1.34"
  std::string_view patch;  // The release that it follows exactly: "1.34.3".
  std::span<const DefaultPlugin> default_plugins;
  // Whether an idle scheduler takes an unschedulable pod before its back-off has run out.
  bool pops_from_backoff_queue = false;
};

std::span<const Release> Releases();
const Release& DefaultRelease();
// Takes 1.34, v1.34 and 1.34.3 alike. Null for a release that is not in the table.
const Release* FindRelease(std::string_view name);

}  // namespace schedlab::config
