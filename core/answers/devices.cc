#include "answers/devices.h"

#include <fmt/format.h>

#include <algorithm>

#include "explain/accounts.h"
#include "explain/explainer.h"
#include "result/summarize.h"

namespace schedlab::answers {

std::vector<std::string> DevicesOf(const cluster::Cluster& cluster, cluster::PodId pod) {
  std::vector<std::string> devices;
  if (cluster.devices().empty()) return devices;
  for (const ClaimResult& claim : result::SummarizeClaims(cluster, pod)) {
    for (const DeviceResult& one : claim.devices)
      devices.push_back(fmt::format("{}{}{}: {}/{}/{}", claim.name, claim.name.empty() ? "" : "/",
                                    one.request, one.driver, one.pool, one.device));
  }
  std::ranges::sort(devices);
  return devices;
}

bool HasClaimWantedElsewhere(const cluster::Cluster& cluster, cluster::PodId id) {
  const api::Pod& pod = *cluster.pods()[id].pod;
  return std::ranges::any_of(pod.spec->resource_claims, [&](const api::PodResourceClaim& entry) {
    const std::string* name = pod.ClaimName(entry);
    const auto claim = name != nullptr
                           ? cluster.store().Find<api::ResourceClaim>(pod.metadata.namespace_name, *name)
                           : nullptr;
    if (!claim || !claim->status.allocation) return false;
    const auto& selector = claim->status.allocation->node_selector;
    return entry.resource_claim_name || !selector || cluster.nodes().Matching(*selector).Count() > 1;
  });
}

bool WaitsForDevices(const simulation::Simulation& simulation, cluster::PodId pod) {
  using enum framework::Ground;
  const scheduler::Decision* decision = simulation.scheduler().DecisionOn(pod);
  return decision != nullptr && decision->outcome == PodOutcome::kUnschedulable && decision->last_attempt &&
         (decision->grounds.Has(kDevices) || decision->grounds.Has(kDevicesElsewhere));
}

std::string DeviceCauses::Of(const simulation::Simulation& simulation, cluster::PodId pod) {
  if (spent_ > allowance_ || !WaitsForDevices(simulation, pod)) return {};
  const scheduler::Scheduler& scheduler = simulation.scheduler();
  const scheduler::Attempt& attempt = scheduler.attempts()[*scheduler.DecisionOn(pod)->last_attempt];
  explain::Explainer explainer(simulation);
  const std::vector<NodeExplanation> nodes = explainer.Explain(attempt);
  const framework::Cycle cycle = explainer.Replay(attempt);
  spent_ += attempt.moment + (20 * nodes.size());
  return explain::AccountForPending(cycle, {cycle, nodes, *simulation.input().configuration}).because;
}

}  // namespace schedlab::answers
