#pragma once

#include <cstdint>
#include <vector>

#include "framework/framework.h"

namespace schedlab::scheduler {

// For a long run of replicas: the verdicts and the scores of each word of a NodeSet, kept until one of its
// nodes changes. A copy starts empty.
class WordMemo {
 public:
  // Some nodes of one word, and the total score that each has.
  struct Best {
    uint64_t nodes = 0;
    int64_t total = 0;
  };

  WordMemo() = default;
  WordMemo(const WordMemo&) {}
  WordMemo& operator=(const WordMemo&) = delete;

  // After PreFilter. Returns whether the others may be called in this cycle.
  bool Begin(const framework::Cycle& cycle);

  // The nodes that pass the filters. `diagnosis` is the cycle's, and keeps the texts of their rejections.
  uint64_t Filter(framework::Cycle& cycle, size_t word, framework::Diagnosis& diagnosis) {
    if (!words_[word].is_filtered) FilterAgain(cycle, word, diagnosis);
    return words_[word].passed;
  }
  // All that follows is for words that have been filtered in this cycle.
  void AddRejections(size_t word, uint64_t among, framework::Diagnosis& diagnosis) const;
  // For a cycle that repeats another. Returns false if its plugins must be run in full after all.
  bool Score(framework::Cycle& cycle, size_t word) {
    return words_[word].scored_in == cycle.serial() || ScoreAgain(cycle, word);
  }
  // These two are for nodes that have passed, and have been scored.
  Best BestOf(size_t word, uint64_t among) const;
  int64_t TotalOf(cluster::NodeId node) const;

 private:
  struct Word {
    bool is_filtered = false;
    uint64_t passed = 0;
    uint64_t scored_in = 0;  // The serial of a cycle.
    Best best;
    std::vector<framework::Rejection> rejections;
    std::vector<int64_t> totals;  // Of those that have passed.
  };

  void FilterAgain(framework::Cycle& cycle, size_t word, framework::Diagnosis& diagnosis);
  bool ScoreAgain(framework::Cycle& cycle, size_t word);
  Best FindBest(size_t word, uint64_t among) const;

  const framework::Framework* framework_ = nullptr;
  uint64_t likeness_ = 0;
  size_t replicas_ = 0;  // So many cycles have had those two.
  uint64_t version_ = 0;
  uint64_t nodes_version_ = 0;
  std::vector<Word> words_;
  // Buffers.
  std::vector<cluster::NodeId> nodes_;
  std::vector<uint64_t> marks_;
};

}  // namespace schedlab::scheduler
