#pragma once

#include <cstdint>
#include <vector>

#include "framework/cycle.h"

namespace schedlab::framework {

// What the pods that are nominated to each node come to, kept while the node stays as it is. A copy starts
// empty.
class Nominees {
 public:
  struct Sum {
    cluster::Amounts held;          // By those ahead of the cycle's pod, with their number as kPods.
    std::vector<uint32_t> classes;  // Of the same, as PodGroups::ClassOf gives them.
  };

  Nominees() = default;
  Nominees(const Nominees&) {}
  Nominees& operator=(const Nominees&) = delete;

  const Sum& AheadOn(const Cycle& cycle, cluster::NodeId node) {
    if (node >= slots_.size()) slots_.resize(cycle.nodes().id_limit());
    Slot& slot = slots_[node];
    const int32_t priority = cycle.info().priority;
    if (slot.version != cycle.cluster().VersionOf(node) || priority <= slot.above || priority > slot.up_to ||
        cycle.cluster().StateOf(cycle.info().id).nominated_node == node)
      AddUp(cycle, node, slot);
    return slot.sum;
  }

 private:
  struct Slot {
    uint64_t version = 0;
    // The priorities that it holds for.
    int64_t above = 0;
    int64_t up_to = 0;
    Sum sum;
  };

  static void AddUp(const Cycle& cycle, cluster::NodeId node, Slot& slot);

  std::vector<Slot> slots_;
};

}  // namespace schedlab::framework
