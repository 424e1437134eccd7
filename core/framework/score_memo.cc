#include "framework/score_memo.h"

#include <utility>

#include "framework/scores.h"

namespace schedlab::framework {

void ScoreMemo::Score(const Cycle& cycle, std::span<const cluster::NodeId> nodes, std::span<int64_t> scores,
                      const Scorer& scorer) {
  constexpr int8_t kUnknown = -1;
  const cluster::Cluster& cluster = cycle.cluster();
  // Nothing is kept for the first pod, as it may be the only one.
  if (std::exchange(requests_, &cycle.info().requests) != &cycle.info().requests ||
      cycle.scores_bare_nodes()) {
    known_.clear();
    scorer(nodes, scores);
    return;
  }
  if (known_.empty() ||
      !cluster.ForEachChangedSince(version_, [&](cluster::NodeId node) { known_[node] = kUnknown; }))
    known_.assign(cluster.nodes().size(), kUnknown);
  version_ = cluster.version();

  positions_.clear();
  missing_.clear();
  const int8_t* known = known_.data();
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    scores[i] = int64_t{known[nodes[i]]};
    if (scores[i] >= 0) [[likely]]
      continue;
    positions_.push_back(i);
    missing_.push_back(nodes[i]);
  }
  if (missing_.empty()) return;
  found_.resize(missing_.size());
  scorer(missing_, found_);
  for (size_t i = 0; i < missing_.size(); ++i) {
    scores[positions_[i]] = found_[i];
    if (found_[i] >= 0 && found_[i] <= kMaxNodeScore) known_[missing_[i]] = static_cast<int8_t>(found_[i]);
  }
}

}  // namespace schedlab::framework
