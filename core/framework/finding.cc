#include "framework/finding.h"

#include <fmt/format.h>

#include "framework/framework.h"

namespace schedlab::framework {

void Finding::Locate(const api::ObjectMeta& object, std::string path) {
  origin = document::Nearest(object.origin, path);
  field = std::move(path);
}

std::string Contest::Figures(std::string_view what) const {
  return winner_raw == runner_up_raw ? "" : fmt::format("{}: {} against {}", what, winner_raw, runner_up_raw);
}

int64_t FreeOn(const Cycle& cycle, NodeId node, cluster::ResourceId resource) {
  const cluster::Cluster& cluster = cycle.cluster();
  int64_t free = cluster.Allocatable(resource)[node] - cluster.Requested(resource)[node];
  for (const cluster::PodId other : NominatedAhead(cycle, node))
    free -= resource == cluster::kPods ? 1 : cluster::AmountOf(cluster.pods()[other].requests.held, resource);
  return std::max<int64_t>(free, 0);
}

}  // namespace schedlab::framework
