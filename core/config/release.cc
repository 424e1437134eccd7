#include "config/release.h"

#include <algorithm>
#include <array>

namespace schedlab::config {
namespace {

constexpr auto kDefaultPlugins = std::to_array<DefaultPlugin>({
    {"SchedulingGates"},
    {"PrioritySort"},
    {"NodeUnschedulable"},
    {"NodeName"},
    {"TaintToleration", 3},
    {"NodeAffinity", 2},
    {"NodePorts"},
    {"NodeResourcesFit", 1},
    {"VolumeRestrictions"},
    {"NodeVolumeLimits"},
    {"VolumeBinding"},
    {"VolumeZone"},
    {"PodTopologySpread", 2},
    {"InterPodAffinity", 2},
    {"DynamicResources"},
    {"DefaultPreemption"},
    {"NodeResourcesBalancedAllocation", 1},
    {"ImageLocality", 1},
    {"DefaultBinder"},
});

// Oldest first.
constexpr auto kReleases = std::to_array<Release>({
    {.name = "1.34", .patch = "1.34.3", .default_plugins = kDefaultPlugins, .pops_from_backoff_queue = true},
});

bool IsPatchOf(std::string_view name, const Release& release) {
  if (!name.starts_with(release.name)) return false;
  const std::string_view rest = name.substr(release.name.size());
  return rest.size() > 1 && rest[0] == '.' &&
         rest.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

}  // namespace

std::span<const Release> Releases() { return kReleases; }

const Release& DefaultRelease() { return kReleases.back(); }

const Release* FindRelease(std::string_view name) {
  if (name.starts_with('v')) name.remove_prefix(1);
  const auto found = std::ranges::find_if(
      kReleases, [&](const Release& release) { return name == release.name || IsPatchOf(name, release); });
  return found == kReleases.end() ? nullptr : &*found;
}

}  // namespace schedlab::config
