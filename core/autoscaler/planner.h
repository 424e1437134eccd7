#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "autoscaler/eligibility.h"

namespace schedlab::autoscaler {

struct Move {
  PodId pod;
  NodeId to;
};

struct NodeVerdict {
  NodeId node;
  std::optional<Utilization> utilization;
  std::optional<Hold> hold;  // Nothing for a node that is unneeded.
  std::vector<Move> moves;   // Of such a node's pods.
};

// Which nodes are unneeded. Each that is stays gone while the next is tried: its pods are elsewhere, and
// their budgets are spent.
class Planner {
 public:
  // Both must outlive it.
  Planner(const Snapshot& before, const Pools& pools);
  ~Planner();

  const Census& census() const { return census_; }
  bool IsKarpenters(NodeId node) const;
  // Empty nodes first, and among equals those that were unneeded before.
  std::vector<NodeId> InOrder(std::span<const NodeId> nodes,
                              const std::function<bool(NodeId)>& was_unneeded = {}) const;
  NodeVerdict Judge(NodeId node);
  // All that keeps the node as the cluster stands, but for a lack of room.
  std::vector<Hold> AllHolds(NodeId node) const;

  // When the first of the pods that have blocked will stop by itself.
  std::optional<api::Time> recheck_at() const { return recheck_at_; }
  // How many pods it has sought a place for.
  size_t work() const { return work_; }

 private:
  std::optional<Hold> FindPodsToMove(NodeId node, std::vector<PodId>& pods);
  std::optional<Hold> FindPlaces(NodeId node, const std::vector<PodId>& pods, std::vector<Move>& moves);

  const Snapshot& before_;
  const Pools& pools_;
  Census census_;
  std::unique_ptr<Snapshot> after_;  // Made when a node is first eligible.
  std::optional<api::Time> recheck_at_;
  size_t work_ = 0;
};

// Of the unneeded nodes, lets those go that leave their pool and the cluster above their minimums.
class Minimums {
 public:
  Minimums(const Pools& pools, const Census& census)
      : pools_(pools), census_(census), totals_(census.totals()) {}

  // Returns why it must stay, or else counts it as gone.
  std::string Take(NodeId id, const api::Node& node);

 private:
  const Pools& pools_;
  const Census& census_;
  Totals totals_;
  std::map<size_t, int32_t> taken_;  // By pool.
};

}  // namespace schedlab::autoscaler
