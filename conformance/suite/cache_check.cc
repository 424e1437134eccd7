#include "suite/cache_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "config/behaviours.h"
#include "simulation/replay.h"

namespace schedlab::conformance {
namespace {

using cluster::Cluster;
using cluster::NodeId;
using cluster::PodId;

// Each of these gives the name of what differs, or nothing.

std::string_view CompareAttempt(const scheduler::Scheduler& kept, framework::Handle& fresh,
                                scheduler::Profile profile) {
  const scheduler::Attempt& attempt = kept.attempts().back();
  framework::Cycle cycle = profile.framework.Begin(fresh, attempt.pod);
  scheduler::ExtenderCalls extenders(attempt.extender_replies);
  scheduler::NodeSearch search;
  std::vector<framework::PluginScores> breakdown;  // So that no score is taken to be flat.
  const framework::Status status =
      search.Run(cycle, profile.percentage_of_nodes_to_score, attempt.start, extenders, &breakdown);
  if (search.feasible() != kept.search().feasible()) return "the feasible nodes";
  if (search.totals() != kept.search().totals()) return "the scores";
  if (search.next_start() != kept.search().next_start()) return "the nodes that were examined";
  if (!status.ok() || !search.feasible().empty() || !extenders.unknown_node().empty()) return {};

  framework::PostFilterResult result;
  const std::string more = cycle.framework().RunPostFilter(cycle, search.diagnosis(), result).Message();
  if (attempt.failure != search.FitError(cycle.nodes().count()) + (more.empty() ? "" : " ") + more)
    return "the message";
  const scheduler::Decision& decision = *kept.DecisionOn(attempt.pod);
  const auto was_chosen = [&](PodId victim) { return api::Contains(decision.victims, victim); };
  if (!std::ranges::all_of(result.victims, was_chosen)) return "the victims";
  return result.tied.size() > 1 && result.tied != decision.tied ? "the candidates for preemption" : "";
}

std::string_view CompareColumns(const Cluster& kept) {
  const cluster::ResourceNames& names = kept.pods().resources();
  std::vector<std::vector<PodId>> pods_on(kept.nodes().id_limit());
  for (PodId pod = 0; pod < kept.end_of_pods(); ++pod) {
    if (kept.IsPlaced(pod)) pods_on[kept.StateOf(pod).node].push_back(pod);
  }
  for (const NodeId node : kept.nodes().in_arrival_order()) {
    if (kept.nodes().RefTo(node) != kept.store().Get<api::Node>(node)) return "a node";
    if (pods_on[node] != kept.SortedPodsOn(node)) return "the pods on a node";
    std::vector<int64_t> requested(names.size());
    requested[cluster::kPods] = std::ssize(pods_on[node]);
    for (const PodId pod : pods_on[node]) {
      if (kept.pods()[pod].priority < kept.PriorityFloorOf(node)) return "the floor of a node's priorities";
      cluster::ResourceNames scratch = names;
      for (const auto [resource, value] :
           cluster::Requests::Of(*kept.store().Get<api::Pod>(pod), kept.release(), scratch).held)
        requested.at(resource) += value;
    }
    for (cluster::ResourceId resource = 0; resource < names.size(); ++resource) {
      if (requested[resource] != kept.Requested(resource)[node]) return "what is requested of a node";
      if (kept.Allocatable(resource)[node] - requested[resource] != kept.Free(resource)[node])
        return "what is free on a node";
    }
  }
  return {};
}

std::string_view CompareDevices(const Cluster& kept) {
  const cluster::Devices& devices = kept.devices();
  std::vector<cluster::DeviceUse> recount(devices.id_limit());
  bool known = true;
  kept.store().ForEach<api::ResourceClaim>([&](const api::Ref<api::ResourceClaim>& claim) {
    if (!claim->status.allocation) return;
    for (const api::DeviceRequestAllocationResult& result : claim->status.allocation->results) {
      const cluster::DevicePool* pool = devices.FindPool(result.driver, result.pool);
      known = known && pool != nullptr && pool->ids.contains(result.device);
      if (!known || result.admin_access) continue;
      cluster::DeviceUse& use = recount[pool->ids.find(result.device)->second];
      const bool shares = result.share_id && kept.release().Has(config::Behaviour::kConsumableCapacity);
      ++(shares ? use.shares : use.owners);
      if (!shares) continue;
      for (const auto& [name, amount] : result.consumed_capacity) use.consumed[name] += amount;
    }
  });
  if (!known) return "the devices that claims name";
  for (cluster::DeviceId id = 0; id < recount.size(); ++id) {
    const cluster::DeviceUse& use = devices.UseOf(id);
    if (use.owners != recount[id].owners || use.shares != recount[id].shares)
      return "the holders of a device";
    // The index keeps a name whose amount has come back to zero.
    api::ResourceList consumed = use.consumed;
    for (const auto& [name, amount] : recount[id].consumed) consumed[name] -= amount;
    for (const auto& [name, amount] : consumed) {
      if (amount != api::Quantity()) return "what is consumed of a device";
    }
  }
  return {};
}

std::string_view CompareCheckpoint(const simulation::Simulation& simulation) {
  const simulation::Checkpoint& last = simulation.checkpoints().back();
  const Cluster& cluster = simulation.cluster();
  size_t scheduled = 0;
  size_t pending = 0;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (cluster.IsActive(pod)) ++(cluster.IsBound(pod) ? scheduled : pending);
  }
  if (scheduled != last.scheduled || pending != last.pending) return "the counts of pods";
  const auto is_same = [](const auto* logged, const auto& now) { return *logged == now; };
  if (!std::ranges::equal(simulation.WorkloadsAt(last), simulation.Workloads(), is_same))
    return "the workloads";
  const std::string_view differs = CompareColumns(cluster);
  return differs.empty() ? CompareDevices(cluster) : differs;
}

}  // namespace

std::string FinishCheckingCaches(Run& run, const Run& unused) {
  if (run.simulation() == nullptr) return {};
  const simulation::Simulation& simulation = *run.simulation();
  const scheduler::Scheduler& kept = simulation.scheduler();
  simulation::Replay past(simulation);
  for (bool done = false; !done;) {
    const size_t attempts = kept.attempts().size();
    const framework::Random random = kept.handle().random;
    done = run.Advance(1).done;
    if (kept.attempts().size() == attempts) continue;
    const scheduler::Attempt& attempt = kept.attempts().back();
    framework::Handle fresh{
        past.ClusterAt(attempt.moment).Reindexed(), attempt.time, random, {}, kept.handle().extenders};
    fresh.metrics.emplace([] { return int64_t{0}; });  // So that each trial is made one pod at a time.
    const std::string_view differs =
        CompareAttempt(kept, fresh, unused.simulation()->scheduler().profiles()[attempt.profile]);
    if (!differs.empty())
      return fmt::format("attempt {}, of {}: {}", attempts,
                         fresh.cluster.pods()[attempt.pod].pod->metadata.Key(), differs);
  }
  const std::string_view differs = CompareCheckpoint(simulation);
  return differs.empty() ? ""
                         : fmt::format("after step {}: {}", simulation.checkpoints().size() - 1, differs);
}

}  // namespace schedlab::conformance
