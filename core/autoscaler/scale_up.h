#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "autoscaler/balancing.h"
#include "autoscaler/census.h"
#include "autoscaler/estimator.h"
#include "autoscaler/reasons.h"

namespace schedlab::autoscaler {

// What one pool says to one pod.
struct PoolAnswer {
  PoolVerdict verdict = PoolVerdict::kWouldGrow;
  std::vector<std::string> reasons;  // In the autoscaler's words.
  std::string detail;                // In ours.
};

struct Growth {
  std::vector<NewNode> nodes;
  std::vector<PodId> pods;          // That they are for.
  std::vector<size_t> node_of_pod;  // For each of those, from Karpenter.
  std::string event;                // What each is told by cluster-autoscaler.
  std::vector<size_t> tied;         // The pools among which it has drawn, if it has.
  bool needs_right_zone = false;    // A pod fits in only some zones of the pool.
};

// One loop of cluster-autoscaler's scale-up.
class ScaleUp {
 public:
  // The booting nodes join the snapshot.
  ScaleUp(Snapshot& snapshot, const Pools& pools);

  const Census& census() const { return census_; }
  // Why no pool is even asked about the pod. Empty if they are.
  std::string WhyIgnored(PodId pod) const;
  // Puts the pods that fit on nodes that are there or booting. Returns the others that are not ignored.
  std::vector<PodId> SetAsideThoseThatFit(std::vector<PodId> pods);

  // One answer for each pod. With `in_full` it has a detail, and names a misfit before a limit.
  std::vector<PoolAnswer> Ask(size_t pool, std::span<const PodId> pods, bool in_full = false);
  // Of one pool, or of several similar ones. It has no nodes if none helps.
  Growth Decide(std::span<const PodId> pods, framework::Random& random);
  // For each pod, the message of the event NotTriggerScaleUp. It is empty without an autoscaled pool.
  std::vector<std::string> WhyNotTriggered(std::span<const PodId> pods);
  // For enforce-node-group-min-size.
  std::vector<NewNode> UpToMinimum();

 private:
  // What a pool would add.
  struct Offer {
    std::vector<NodeTemplate> zones;  // Those that have not failed.
    Sample sample;
    std::vector<const PodGroup*> groups;  // That fit on one new node.
    bool needs_right_zone = false;
  };

  Offer& OfferOf(size_t pool);
  std::optional<PoolAnswer> WhySkipped(size_t pool);
  void FindGroups(size_t pool, const std::vector<PodGroup>& groups);
  std::vector<size_t> SimilarTo(size_t pool);
  int64_t RoomIn(size_t pool) const { return std::max(0, pools_[pool].bounds->max - census_[pool].target()); }
  // How many nodes of the pool the cluster's limits allow.
  int64_t RoomInCluster(size_t pool);
  void Deal(size_t pool, int64_t count, std::vector<NewNode>& out);

  Snapshot& snapshot_;
  const Pools& pools_;
  Census census_;
  Totals totals_;  // With the booting nodes.
  std::map<size_t, Offer> offers_;
};

}  // namespace schedlab::autoscaler
