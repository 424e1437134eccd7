#include "framework/score_memo.h"

#include <algorithm>

#include "cluster/vectorized.h"

namespace schedlab::framework {

namespace {

constexpr size_t kRun = 16;

// For kRun nodes. Returns whether their ids follow one another, and each has a score.
SCHEDLAB_VECTORIZED bool CopyRun(const cluster::NodeId* __restrict nodes, const int32_t* __restrict known,
                                 int64_t* __restrict scores) {
  uint32_t faults = 0;
#pragma GCC unroll 1
  for (uint32_t i = 0; i < kRun; ++i) {
    faults |= (nodes[i] - i - nodes[0]) | (static_cast<uint32_t>(known[i]) >> 31);
    scores[i] = known[i];
  }
  return faults == 0;
}

// Adds the positions of those that have no score to `missing`, and returns its end.
[[gnu::always_inline]] inline uint32_t* CopyKnown(std::span<const cluster::NodeId> nodes,
                                                  const int32_t* known, int64_t* scores, uint32_t* missing) {
  for (size_t begin = 0; begin < nodes.size(); begin += kRun) {
    const size_t end = std::min(begin + kRun, nodes.size());
    if (end - begin == kRun && nodes[end - 1] == nodes[begin] + kRun - 1 &&
        CopyRun(&nodes[begin], known + nodes[begin], scores + begin))
      continue;
    for (size_t i = begin; i < end; ++i) {
      scores[i] = known[nodes[i]];
      if (scores[i] < 0) [[unlikely]]
        *missing++ = static_cast<uint32_t>(i);
    }
  }
  return missing;
}

}  // namespace

void ScoreMemo::Score(const Cycle& cycle, uint64_t likeness, std::span<const cluster::NodeId> nodes,
                      std::span<int64_t> scores, const Scorer& scorer) {
  constexpr int32_t kUnknown = -1;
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
  uint32_t* const first = positions_.data();
  uint32_t* const last = cluster::Vectorized<CopyKnown>(nodes, known_.data(), scores.data(), first);
  if (last == first) return;
  missing_.resize(last - first);
  std::transform(first, last, missing_.begin(), [&](uint32_t position) { return nodes[position]; });
  found_.assign(missing_.size(), 0);
  scorer(missing_, found_);
  for (size_t i = 0; i < missing_.size(); ++i) {
    scores[positions_[i]] = found_[i];
    if (found_[i] >= 0 && found_[i] <= INT32_MAX) known_[missing_[i]] = static_cast<int32_t>(found_[i]);
  }
}

}  // namespace schedlab::framework
