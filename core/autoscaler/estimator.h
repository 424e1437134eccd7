#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "autoscaler/snapshot.h"

namespace schedlab::autoscaler {

// Pods that one controller has made alike. A pod without a controller is a group by itself.
using PodGroup = std::vector<PodId>;

std::vector<PodGroup> GroupPods(const Snapshot& snapshot, std::span<const PodId> pods);

// What growing one pool would do.
struct Option {
  size_t pool = 0;
  const api::Node* node = nullptr;  // As its new nodes would be.
  std::vector<std::string> zones;   // Of each node that would get a pod.
  std::vector<PodId> pods;
};

// The zone of these that has the fewest nodes, and of equals the first, stands in front.
void SortByNodes(std::vector<const NodeTemplate*>& zones, const std::map<std::string, int32_t>& by_zone);

// Packs the pods, largest first, on at most `limit` new nodes. Each is of the emptiest of `zones` in which
// its first pod fits, and `by_zone` has how many nodes those have now.
Option Estimate(Snapshot snapshot, std::vector<const PodGroup*> groups,
                std::vector<const NodeTemplate*> zones, std::map<std::string, int32_t> by_zone,
                int64_t limit);

}  // namespace schedlab::autoscaler
