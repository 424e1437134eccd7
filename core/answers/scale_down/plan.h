#pragma once

#include <optional>
#include <string>
#include <vector>

#include "autoscaler/planner.h"

namespace schedlab::scale_down {

using cluster::NodeId;
using cluster::PodId;

// All that a plan depends on.
struct World {
  autoscaler::Snapshot snapshot;
  autoscaler::Pools pools;
};

// The autoscaler's verdict on every node.
struct Plan {
  explicit Plan(const World& world);

  bool IsRemovable(NodeId node) const {
    return verdicts[node] && !verdicts[node]->hold && kept_by[node].empty();
  }
  // Where each pod that moves ends up. It may pass through nodes that are unneeded too.
  std::map<PodId, NodeId> LastPlaces() const;

  // By node.
  std::vector<std::optional<autoscaler::NodeVerdict>> verdicts;
  std::vector<std::string> kept_by;
  std::vector<size_t> removable_by_pool;
  size_t removable = 0;
  double saving = 0;
  bool priced = true;  // Whether each removable node has a price.
  size_t work = 0;     // About what it took to make.
};

}  // namespace schedlab::scale_down
