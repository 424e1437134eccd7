#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "answers/capacity/search.h"
#include "api/names.h"

namespace schedlab::answers {
namespace {

using cluster::Cluster;
using cluster::NodeId;
using cluster::PodId;

// Pods may need several empty nodes at once, as a gang does. None is taken to need more than this in a zone.
constexpr size_t kLargestGang = 256;

// The cluster with so many nodes added.
struct Trial {
  size_t nodes;
  Run run;
  // The pods of each owner that have no place, but for DaemonSets', which no other node could take.
  std::map<Owner, size_t> missing_of;
  size_t missing = 0;
  size_t idle = 0;  // Added nodes that have only their own pods.
  size_t zones = 0;
  size_t daemon_pods = 0;
};

void CountMissing(const Cluster& base, Trial& trial) {
  const simulation::Simulation& simulation = *trial.run.simulation();
  const Cluster& cluster = simulation.cluster();
  std::map<Owner, size_t> made;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (!cluster.IsActive(pod) || cluster.pods()[pod].pod->BelongsToNode()) continue;
    const Owner owner = OwnerOf(cluster, pod);
    ++made[owner];
    if (!cluster.HasStarted(pod)) ++trial.missing_of[owner];
  }
  for (const WorkloadResult& workload : trial.run.GetResult().workloads) {
    const Owner owner = OwnerOf(workload);
    if (owner.kind() != "daemonset" && std::cmp_less(made[owner], workload.desired))
      trial.missing_of[owner] += workload.desired - made[owner];
  }
  for (const Victim& victim : VictimsSince(simulation, base.moment())) {
    if (const Owner owner = OwnerOf(cluster, victim.pod); owner.is_pod()) ++trial.missing_of[owner];
  }
  for (const auto& [owner, count] : trial.missing_of) trial.missing += count;
}

void SurveyAddedNodes(const Cluster& base, Trial& trial) {
  const Cluster& cluster = trial.run.simulation()->cluster();
  std::set<api::Zone> zones;
  for (const NodeId node : cluster.nodes().in_arrival_order()) {
    if (base.nodes().Find(cluster.nodes().NameOf(node)) != cluster::kNoNode) continue;
    zones.insert(api::ZoneOf(cluster.nodes()[node]));
    const size_t own = std::ranges::count_if(
        cluster.PodsOn(node), [&](PodId pod) { return cluster.pods()[pod].pod->BelongsToNode(); });
    trial.daemon_pods += own;
    if (own == cluster.PodsOn(node).size()) ++trial.idle;
  }
  trial.zones = zones.size();
}

// Whether the pods that are left have passed over empty nodes in each of the pool's zones.
bool MoreIsUseless(const Trial& trial) {
  return trial.missing == 0 ||
         (trial.nodes > trial.zones && trial.idle >= std::min(trial.missing, kLargestGang) * trial.zones);
}

std::vector<Shortfall> Unhelped(const Trial& trial) {
  const simulation::Simulation& simulation = *trial.run.simulation();
  std::map<Owner, Shortfall> shortfalls;
  for (const PodId pod : WaitingPods(simulation.cluster())) {
    const auto [at, is_new] = shortfalls.try_emplace(OwnerOf(simulation.cluster(), pod));
    if (is_new) {
      at->second = ShortfallOf(simulation, pod);
    } else {
      ++at->second.pods;
    }
  }
  for (const WorkloadResult& workload : trial.run.GetResult().workloads) {
    const Owner owner = OwnerOf(workload);
    if (trial.missing_of.contains(owner))
      shortfalls.try_emplace(owner, Shortfall{owner.namespace_name, owner.name, 0, workload.message});
  }
  for (const auto& [owner, count] : trial.missing_of) {
    shortfalls
        .try_emplace(
            owner, Shortfall{owner.namespace_name, owner.name, 0, "preempted, and no controller replaces it"})
        .first->second.pods = count;
  }
  std::vector<Shortfall> list;
  list.reserve(shortfalls.size());
  for (auto& [owner, shortfall] : shortfalls) list.push_back(std::move(shortfall));
  return list;
}

std::optional<double> CostOfAdding(const simulation::Simulation& simulation, const CapacityQuestion& question,
                                   size_t nodes) {
  const autoscaler::Pools& pools = simulation.pools();
  const auto model = simulation.cluster().store().Find<api::Node>({}, question.like);
  const size_t pool = model ? pools.IndexOf(*model) : pools.IndexOf(question.pool);
  if (pool == autoscaler::Pools::kNone || !pools[pool].price) return std::nullopt;
  return *pools[pool].price * static_cast<double>(nodes);
}

}  // namespace

std::optional<NodesNeeded> CountNodes(const Run& base, const CapacityQuestion& question,
                                      const std::vector<Target>& targets, const std::function<bool()>& go_on,
                                      Diagnostics& diagnostics) {
  const Cluster& cluster = base.simulation()->cluster();
  const std::string source =
      question.pool.empty() ? R"("like": )" + Quoted(question.like) : R"("pool": )" + Quoted(question.pool);
  const auto attempt = [&](size_t nodes) -> std::optional<Trial> {
    std::vector<std::string> steps;
    if (nodes > 0) steps.push_back(fmt::format(R"({{"addNodes": {{{}, "count": {}}}}})", source, nodes));
    for (const Target& target : targets) {
      if (target.wanted) steps.push_back(target.StepTo(*target.wanted));
    }
    Trial trial{nodes, base};
    trial.run.Then("[" + api::Join(steps, ", ") + "]");
    if (!Settle(trial.run, go_on)) return std::nullopt;
    if (std::string failure = StepFailure(base, trial.run); !failure.empty()) {
      diagnostics.push_back({.code = "bad-question", .message = std::move(failure)});
      return std::nullopt;
    }
    CountMissing(cluster, trial);
    SurveyAddedNodes(cluster, trial);
    return trial;
  };

  std::optional<Trial> best = attempt(0);
  if (!best) return std::nullopt;
  const size_t waiting = best->missing;
  size_t too_few = 0;
  std::vector<Shortfall> hopeless;  // Among the pool's nodes, which says more than without them.
  // One node is tried even if none is needed, which checks the pool's name.
  for (size_t nodes = 1;; nodes *= 2) {
    std::optional<Trial> trial = attempt(nodes);
    if (!trial) return std::nullopt;
    const bool enough = MoreIsUseless(*trial);
    if (enough && waiting > 0 && trial->missing >= waiting) hopeless = Unhelped(*trial);
    if (trial->missing < best->missing) {
      too_few = nodes / 2;
      best = std::move(trial);
    }
    if (enough || best->missing == 0) break;
  }
  while (too_few + 1 < best->nodes) {
    std::optional<Trial> trial = attempt((too_few + best->nodes) / 2);
    if (!trial) return std::nullopt;
    if (trial->missing <= best->missing) {
      best = std::move(trial);
    } else {
      too_few = trial->nodes;
    }
  }
  return NodesNeeded{question.pool,
                     question.like,
                     best->nodes,
                     waiting,
                     best->daemon_pods,
                     VictimsSince(*best->run.simulation(), 0).size(),
                     best->nodes == 0 && waiting > 0 ? std::move(hopeless) : Unhelped(*best),
                     CostOfAdding(*base.simulation(), question, best->nodes)};
}

}  // namespace schedlab::answers
