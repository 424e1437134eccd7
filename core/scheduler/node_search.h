#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "framework/framework.h"
#include "scheduler/extenders/calls.h"
#include "scheduler/word_memo.h"

namespace schedlab::scheduler {

using cluster::NodeId;
using cluster::PodId;

// How many feasible nodes are enough.
size_t NumFeasibleNodesToFind(int32_t percentage, size_t node_count);

// The part of a scheduling cycle that changes nothing: it finds nodes where the pod fits, and scores them.
// The results are those of the last Run.
class NodeSearch {
 public:
  // Looks at the nodes from the position `start` on. A pod that fits nowhere is not a failure: it has no
  // feasible nodes.
  framework::Status Run(framework::Cycle& cycle, int32_t percentage, size_t start, ExtenderCalls& extenders,
                        std::vector<framework::PluginScores>* breakdown = nullptr);

  const std::vector<NodeId>& feasible() const;
  // For each feasible node. Empty where there was no choice to make.
  const std::vector<int64_t>& totals() const;
  // The feasible nodes with the highest total, or the first so many of them.
  std::vector<NodeId> best(size_t most = SIZE_MAX) const;
  size_t best_count() const { return best_count_; }
  NodeId BestAt(size_t index) const;
  // Of a search that has found a feasible node, it may be empty unless there was a breakdown.
  const framework::Diagnosis& diagnosis() const { return diagnosis_; }
  bool LeftOutByPreFilter(NodeId node) const {
    return !diagnosis_.absent_status().ok() && !candidates_.Has(node);
  }
  // Where the next pod's search starts.
  size_t next_start() const { return next_start_; }
  // Kubernetes' message, up to what PostFilter adds.
  std::string FitError(size_t node_count) const;

 private:
  // Of one word of a NodeSet.
  struct Stretch {
    size_t word;
    uint64_t examined;
    uint64_t feasible;
  };

  framework::Status FindFeasible(framework::Cycle& cycle, int32_t percentage, bool in_full,
                                 ExtenderCalls& extenders);
  // These three are in search_by_words.cc.
  void ScanByWords(framework::Cycle& cycle, size_t wanted);
  // Returns false if the cycle is not one whose scores the memo can give.
  bool ChooseByWords(framework::Cycle& cycle);
  void SpellOut() const;
  bool FitsNominatedNode(framework::Cycle& cycle, NodeId node, ExtenderCalls& extenders);
  bool ScanById(framework::Cycle& cycle, size_t begin, size_t end, size_t wanted);
  bool ScanByPosition(framework::Cycle& cycle, size_t begin, size_t end, size_t wanted);
  framework::Status FirstError() const;

  NodeId NodeAt(size_t index_in_best, uint64_t bits) const;

  // After ChooseByWords, these two are made when they are asked for.
  mutable std::vector<NodeId> feasible_;
  mutable std::vector<int64_t> totals_;
  bool is_by_words_ = false;
  std::vector<uint64_t> best_;  // A bit for each feasible node, or else a word for each stretch.
  size_t best_count_ = 0;
  framework::Diagnosis diagnosis_;
  std::string pre_filter_message_;
  bool counts_narrowed_nodes_ = true;  // In the message.
  size_t next_start_ = 0;
  NodeId judged_ = cluster::kNoNode;  // The nominated node, once a filter has rejected it.
  cluster::NodeSet candidates_;       // What PreFilter left to filter.
  std::vector<uint64_t> window_;
  WordMemo memo_;
  std::vector<Stretch> stretches_;
};

}  // namespace schedlab::scheduler
