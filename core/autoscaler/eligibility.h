#pragma once

#include <optional>
#include <string>
#include <vector>

#include "autoscaler/census.h"
#include "autoscaler/reasons.h"
#include "autoscaler/utilization.h"

namespace schedlab::autoscaler {

// What keeps a node.
struct Hold {
  UnremovableReason reason;
  std::string message;
  std::optional<PodId> pod;
  std::optional<BlockingPodReason> pod_reason;
  std::optional<store::ObjectId> budget;
};

// All that rules the node out before its pods are looked at, in the autoscaler's order.
std::vector<Hold> WhyIneligible(const Snapshot& snapshot, const Pools& pools, const Census& census, NodeId id,
                                const std::optional<Utilization>& utilization);

// Whether only Karpenter's rule for empty nodes may take one of this pool.
bool ConsolidatesOnlyEmpty(const api::KarpenterNodePool& pool);

}  // namespace schedlab::autoscaler
