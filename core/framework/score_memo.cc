#include "framework/score_memo.h"

#include "framework/scores.h"

namespace schedlab::framework {

void ScoreMemo::Score(const Cycle& cycle, std::span<const cluster::NodeId> nodes, std::span<int64_t> scores,
                      const Scorer& scorer) {
  constexpr int8_t kUnknown = -1;
  constexpr size_t kBlock = 32;
  const cluster::Cluster& cluster = cycle.cluster();
  // Nothing is kept for the first pod, as it may be the only one.
  if (std::exchange(requests_, &cycle.info().requests) != &cycle.info().requests ||
      cycle.scores_bare_nodes()) {
    known_.clear();
    scorer(nodes, scores);
    return;
  }
  if (known_.size() != cluster.nodes().id_limit() ||
      !cluster.ForEachChangedSince(version_, [&](cluster::NodeId node) { known_[node] = kUnknown; }))
    known_.assign(cluster.nodes().id_limit(), kUnknown);
  version_ = cluster.version();

  positions_.clear();
  const int8_t* known = known_.data();
  // Few are unknown, so a block is searched for them only if it has one.
  for (size_t begin = 0; begin < nodes.size(); begin += kBlock) {
    const size_t end = std::min(begin + kBlock, nodes.size());
    int64_t signs = 0;
    for (size_t i = begin; i < end; ++i) signs |= scores[i] = int64_t{known[nodes[i]]};
    for (size_t i = begin; i < end && signs < 0; ++i) {
      if (scores[i] == kUnknown) positions_.push_back(static_cast<uint32_t>(i));
    }
  }
  if (positions_.empty()) return;
  missing_.resize(positions_.size());
  std::ranges::transform(positions_, missing_.begin(), [&](uint32_t position) { return nodes[position]; });
  found_.assign(missing_.size(), 0);
  scorer(missing_, found_);
  for (size_t i = 0; i < missing_.size(); ++i) {
    scores[positions_[i]] = found_[i];
    if (found_[i] >= 0 && found_[i] <= kMaxNodeScore) known_[missing_[i]] = static_cast<int8_t>(found_[i]);
  }
}

}  // namespace schedlab::framework
