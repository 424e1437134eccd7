#include "framework/plugin.h"

#include <algorithm>

namespace schedlab::framework {

void Intersect(NodeNames& names, std::set<std::string> with) {
  if (names) std::erase_if(with, [&](const std::string& name) { return !names->contains(name); });
  names = std::move(with);
}

void AddWhere(const NodeSet& set, int64_t points, std::span<const NodeId> nodes, std::span<int64_t> scores) {
  for (size_t i = 0; i < nodes.size(); ++i) scores[i] += set.Has(nodes[i]) ? points : 0;
}

void DefaultNormalizeScore(std::span<int64_t> scores, bool reverse) {
  int64_t highest = 0;
  for (const int64_t score : scores) highest = std::max(highest, score);
  if (highest == 0) {
    if (reverse) std::ranges::fill(scores, kMaxNodeScore);
    return;
  }
  for (int64_t& score : scores) {
    score = kMaxNodeScore * score / highest;
    if (reverse) score = kMaxNodeScore - score;
  }
}

}  // namespace schedlab::framework
