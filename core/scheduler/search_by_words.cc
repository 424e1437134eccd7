// NodeSearch's way for a long run of replicas, in which few words of a NodeSet change between two cycles.
#include <algorithm>
#include <bit>

#include "scheduler/node_search.h"

namespace schedlab::scheduler {

// It stops where ScanById does.
void NodeSearch::ScanByWords(framework::Cycle& cycle, size_t wanted) {
  stretches_.clear();
  for (const auto& [begin, end] :
       {std::pair(next_start_, cycle.nodes().count()), std::pair(size_t{0}, next_start_)}) {
    for (size_t word = begin / 64; word * 64 < end; ++word) {
      uint64_t examined = cluster::NodeSet::RangeInWord(word, begin, end);
      uint64_t feasible = memo_.Filter(cycle, word, diagnosis_) & examined;
      const size_t count = std::popcount(feasible);
      if (count > wanted) {
        uint64_t surplus = feasible;
        for (size_t i = 0; i < wanted; ++i) surplus &= surplus - 1;
        examined &= (surplus & -surplus) - 1;
        feasible &= examined;
      }
      stretches_.push_back({word, examined, feasible});
      if (count > wanted) return;
      wanted -= count;
    }
  }
}

bool NodeSearch::ChooseByWords(framework::Cycle& cycle) {
  if (!cycle.framework().IsRepeated(cycle)) return false;
  size_t feasible = 0;
  size_t examined = 0;
  for (const Stretch& stretch : stretches_) {
    feasible += std::popcount(stretch.feasible);
    examined += std::popcount(stretch.examined);
  }
  const auto is_scored = [&](const Stretch& one) {
    return one.feasible == 0 || memo_.Score(cycle, one.word);
  };
  if (feasible < 2 || !std::ranges::all_of(stretches_, is_scored)) return false;
  int64_t highest = INT64_MIN;
  best_.assign(stretches_.size(), 0);
  for (size_t i = 0; i < stretches_.size(); ++i) {
    if (stretches_[i].feasible == 0) continue;
    const auto [nodes, total] = memo_.BestOf(stretches_[i].word, stretches_[i].feasible);
    if (total < highest) continue;
    if (std::exchange(highest, total) < total) {
      std::fill_n(best_.begin(), i, 0);
      best_count_ = 0;
    }
    best_[i] = nodes;
    best_count_ += std::popcount(nodes);
  }
  next_start_ = (next_start_ + examined) % cycle.nodes().count();
  is_by_words_ = true;
  return true;
}

void NodeSearch::SpellOut() const {
  if (!is_by_words_ || !feasible_.empty()) return;
  for (const Stretch& stretch : stretches_)
    cluster::AppendNodes(stretch.word, {&stretch.feasible, 1}, feasible_);
  for (const NodeId node : feasible_) totals_.push_back(memo_.TotalOf(node));
}

}  // namespace schedlab::scheduler
