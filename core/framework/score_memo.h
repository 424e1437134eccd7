#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "framework/cycle.h"

namespace schedlab::framework {

// For a scorer that reads, besides the pod, only a node and the pods on that: keeps each node's score while
// pods that are alike follow one another. A copy starts empty.
class ScoreMemo {
 public:
  using Scorer = std::function<void(std::span<const cluster::NodeId> nodes, std::span<int64_t> scores)>;

  ScoreMemo() = default;
  ScoreMemo(const ScoreMemo&) {}
  ScoreMemo& operator=(const ScoreMemo&) = delete;

  // Calls `scorer` for the nodes whose score it lacks. Pods are alike while `likeness` is the same. A
  // negative score is not kept.
  void Score(const Cycle& cycle, uint64_t likeness, std::span<const cluster::NodeId> nodes,
             std::span<int64_t> scores, const Scorer& scorer);

 private:
  uint64_t likeness_ = 0;

  uint64_t version_ = 0;
  std::vector<int32_t> known_;  // By node. Negative where there is none.
  std::vector<uint32_t> positions_;
  std::vector<cluster::NodeId> missing_;
  std::vector<int64_t> found_;
};

}  // namespace schedlab::framework
