#include "framework/score_memo.h"

#include <algorithm>

#include "framework/scores.h"

namespace schedlab::framework {

void ScoreMemo::Score(const Cycle& cycle, std::span<const cluster::NodeId> nodes, std::span<int64_t> scores,
                      const Scorer& scorer) {
  const bool is_like = requests_ == cycle.info().shared_requests && !cycle.scores_bare_nodes();
  if (!is_like) requests_ = cycle.info().shared_requests;
  Score(cycle, is_like ? likeness_ : likeness_ + 1, nodes, scores, scorer);
}

void ScoreMemo::Score(const Cycle& cycle, uint64_t likeness, std::span<const cluster::NodeId> nodes,
                      std::span<int64_t> scores, const Scorer& scorer) {
  constexpr int8_t kUnknown = -1;
  const cluster::Cluster& cluster = cycle.cluster();
  // Nothing is kept for the first pod, as it may be the only one.
  if (likeness != likeness_) {
    likeness_ = likeness;
    known_.clear();
    scorer(nodes, scores);
    return;
  }
  if (known_.size() != cluster.nodes().id_limit() ||
      !cluster.ForEachChangedSince(version_, [&](cluster::NodeId node) { known_[node] = kUnknown; }))
    known_.assign(cluster.nodes().id_limit(), kUnknown);
  version_ = cluster.version();

  positions_.resize(std::max(positions_.size(), nodes.size()));
  const int8_t* known = known_.data();
  uint32_t* const first = positions_.data();
  uint32_t* last = first;
#pragma GCC unroll 8
  for (size_t i = 0; i < nodes.size(); ++i) {
    const auto score = int64_t{known[nodes[i]]};
    scores[i] = score;
    if (score < 0) [[unlikely]]
      *last++ = static_cast<uint32_t>(i);
  }
  if (last == first) return;
  missing_.resize(last - first);
  std::transform(first, last, missing_.begin(), [&](uint32_t position) { return nodes[position]; });
  found_.assign(missing_.size(), 0);
  scorer(missing_, found_);
  for (size_t i = 0; i < missing_.size(); ++i) {
    scores[positions_[i]] = found_[i];
    if (found_[i] >= 0 && found_[i] <= kMaxNodeScore) known_[missing_[i]] = static_cast<int8_t>(found_[i]);
  }
}

}  // namespace schedlab::framework
