#include "plugins/dynamic_resources/verdicts.h"

#include <algorithm>

#include "plugins/dynamic_resources/alike_nodes.h"

namespace schedlab::plugins::dra {

Verdict Verdicts::Find(const cluster::Cluster& cluster, cluster::NodeId node, Search& search) {
  constexpr uint64_t kLongSearch = 2'000;
  constexpr size_t kMostCostly = 16;
  std::erase_if(costly_,
                [&](cluster::NodeId one) { return by_node_[one].stamp != cluster.devices().StampOf(one); });
  for (const cluster::NodeId other : costly_) {
    if (SearchAlike(cluster, demand_, node, other)) return by_node_[other].verdict;
  }
  Verdict verdict{search.Run(cluster, demand_, node)};
  if (search.steps() >= kLongSearch) {
    if (costly_.size() == kMostCostly) costly_.erase(costly_.begin());
    costly_.push_back(node);
  }
  if (verdict.outcome != Search::Outcome::kFound) return verdict;
  const Slot* last = nullptr;
  for (const Pick& pick : search.picks()) {
    if (pick.slot != last && pick.slot->subrequest)
      verdict.preference += PreferenceFor(*pick.slot->subrequest);
    last = pick.slot;
  }
  return verdict;
}

std::shared_ptr<Verdicts> VerdictMemo::For(const cluster::Cluster& cluster,
                                           const std::vector<api::Ref<api::ResourceClaimSpec>>& specs) {
  constexpr size_t kMostDemands = 64;
  if (const auto& reach = cluster.devices().Reach(cluster.nodes()); reach != reach_) {
    reach_ = reach;
    known_.clear();
    twins_ = FindTwins(cluster);
  }
  const auto are_alike = [](const auto& a, const auto& b) { return a == b || *a == *b; };
  auto found = std::ranges::find_if(
      known_, [&](const auto& one) { return std::ranges::equal(one->demand().specs, specs, are_alike); });
  if (found == known_.end()) {
    if (known_.size() == kMostDemands) known_.pop_back();
    found = known_.insert(known_.end(), std::make_shared<Verdicts>(Demand(specs, cluster.devices()), twins_));
  }
  std::rotate(known_.begin(), found, found + 1);
  return known_.front();
}

}  // namespace schedlab::plugins::dra
