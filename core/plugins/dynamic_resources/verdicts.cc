#include "plugins/dynamic_resources/verdicts.h"

#include <algorithm>

namespace schedlab::plugins::dra {

Verdict Verdicts::Find(const cluster::Cluster& cluster, cluster::NodeId node, Search& search) {
  Verdict verdict{search.Run(cluster, demand_, node)};
  if (verdict.outcome != Search::Outcome::kFound) return verdict;
  const Slot* last = nullptr;
  for (const Pick& pick : search.picks()) {
    if (pick.slot != last && pick.slot->subrequest) verdict.preference += PreferenceFor(*pick.slot->subrequest);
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
  }
  const auto are_alike = [](const auto& a, const auto& b) { return a == b || *a == *b; };
  auto found = std::ranges::find_if(
      known_, [&](const auto& one) { return std::ranges::equal(one->demand().specs, specs, are_alike); });
  if (found == known_.end()) {
    if (known_.size() == kMostDemands) known_.pop_back();
    found = known_.insert(known_.end(),
                          std::make_shared<Verdicts>(Demand(specs, cluster.devices()), cluster.nodes().id_limit()));
  }
  std::rotate(known_.begin(), found, found + 1);
  return known_.front();
}

}  // namespace schedlab::plugins::dra
