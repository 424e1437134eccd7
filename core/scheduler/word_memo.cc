#include "scheduler/word_memo.h"

#include <algorithm>
#include <bit>

namespace schedlab::scheduler {

using cluster::NodeId;
using cluster::NodeSet;

bool WordMemo::Begin(const framework::Cycle& cycle) {
  constexpr size_t kWorthKeeping = 4;  // Replicas. To filter word by word is slower the first time.
  const cluster::Cluster& cluster = cycle.cluster();
  // A pod does not make way for itself, as its replicas do.
  if (cycle.likeness() == 0 || cluster.StateOf(cycle.info().id).nominated_node != cluster::kNoNode)
    return false;
  if (framework_ != &cycle.framework() || likeness_ != cycle.likeness() ||
      nodes_version_ != cluster.nodes_version()) {
    framework_ = &cycle.framework();
    likeness_ = cycle.likeness();
    nodes_version_ = cluster.nodes_version();
    replicas_ = 0;
  }
  if (++replicas_ < kWorthKeeping) return false;
  const auto forget = [&](NodeId node) { words_[NodeSet::WordOf(node)].is_filtered = false; };
  if (replicas_ == kWorthKeeping || !cluster.ForEachChangedSince(version_, forget)) {
    words_.resize(cluster.nodes().all().words().size());
    for (Word& word : words_) word.is_filtered = false;
  }
  version_ = cluster.version();
  return true;
}

void WordMemo::FilterAgain(framework::Cycle& cycle, size_t word, framework::Diagnosis& diagnosis) {
  Word& known = words_[word];
  known.passed = cycle.nodes().all().word(word);
  known.scored_in = 0;
  const size_t earlier = diagnosis.rejections().size();
  cycle.framework().RunFilter(cycle, word, {&known.passed, 1}, diagnosis);
  known.is_filtered = diagnosis.MoveTo(known.rejections, earlier);
}

void WordMemo::AddRejections(size_t word, uint64_t among, framework::Diagnosis& diagnosis) const {
  for (const framework::Rejection& one : words_[word].rejections) {
    if ((one.nodes & among) == 0) continue;
    framework::Rejection& added = diagnosis.rejections().emplace_back(one);
    added.nodes &= among;
    added.unresolvable &= among;
  }
}

bool WordMemo::ScoreAgain(framework::Cycle& cycle, size_t word) {
  Word& known = words_[word];
  nodes_.clear();
  cluster::AppendNodes(word, {&known.passed, 1}, nodes_);
  known.totals.resize(nodes_.size());
  if (!cycle.framework().ScoreRoom(cycle, nodes_, known.totals)) return false;
  known.scored_in = cycle.serial();
  if (known.passed == UINT64_MAX) {
    framework::MarkHighest(known.totals, marks_);
    known.best = {marks_[0], known.totals[std::countr_zero(marks_[0])]};
  } else {
    known.best = FindBest(word, known.passed);
  }
  return true;
}

WordMemo::Best WordMemo::BestOf(size_t word, uint64_t among) const {
  const Best& of_all = words_[word].best;
  return (of_all.nodes & among) != 0 ? Best{of_all.nodes & among, of_all.total} : FindBest(word, among);
}

WordMemo::Best WordMemo::FindBest(size_t word, uint64_t among) const {
  const Word& known = words_[word];
  Best best{0, INT64_MIN};
  uint64_t rest = known.passed;
  for (const int64_t total : known.totals) {
    const uint64_t node = rest & -rest & among;
    rest &= rest - 1;
    if (node != 0 && total > best.total) best = {0, total};
    best.nodes |= total == best.total ? node : 0;
  }
  return best;
}

int64_t WordMemo::TotalOf(NodeId node) const {
  const Word& known = words_[NodeSet::WordOf(node)];
  return known.totals[std::popcount(known.passed & (NodeSet::BitOf(node) - 1))];
}

}  // namespace schedlab::scheduler
