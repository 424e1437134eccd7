#include "plugins/node_resources/usage.h"

namespace schedlab::plugins {

void ListUsage(const framework::Cycle& cycle, const std::vector<ResourceSpec>& resources, Requests kind,
               std::vector<Usage>& out) {
  const cluster::Cluster& cluster = cycle.cluster();
  const bool stand_ins = kind == Requests::kWithStandIns;
  const cluster::Amounts& requests = stand_ins ? cycle.info().requests.scored : cycle.info().requests.held;
  out.clear();
  for (const auto& [name, weight] : resources) {
    const auto resource = cluster.pods().resources().Find(name);
    if (!resource || *resource == cluster::kPods) continue;
    const int64_t request = AmountOf(requests, *resource);
    if (request == 0 && *resource >= cluster::kFirstScalarResource) continue;
    out.push_back({cluster.Allocatable(*resource),
                   stand_ins ? cluster.NonZeroRequested(*resource) : cluster.Requested(*resource), request,
                   weight});
    if (cycle.scores_bare_nodes()) out.back().requested = {};
  }
}

}  // namespace schedlab::plugins
