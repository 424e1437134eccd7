#pragma once

#include <cstdint>
#include <vector>

#include "framework/cycle.h"

namespace schedlab::framework {

// What filters found out about each node, kept for the pod's replicas until the node changes. A copy starts
// empty.
template <typename T>
class NodeMemo {
 public:
  NodeMemo() = default;
  NodeMemo(const NodeMemo&) {}
  NodeMemo& operator=(const NodeMemo&) = delete;

  // Unless the value still holds, `find` gets the old one to overwrite, and returns whether the new one may
  // be kept. The result stays in its place for the rest of the cycle.
  template <typename Find>
  const T& Get(const Cycle& cycle, cluster::NodeId node, Find find) {
    const cluster::Cluster& cluster = cycle.cluster();
    if (slots_.size() != cluster.nodes().id_limit()) slots_.resize(cluster.nodes().id_limit());
    Slot& slot = slots_[node];
    if (!Holds(cycle, node)) {
      slot.likeness = find(slot.value) ? LikenessOn(cycle, node) : 0;
      slot.era = era_;
      slot.version = cluster.VersionOf(node);
    }
    return slot.value;
  }

  bool Holds(const Cycle& cycle, cluster::NodeId node) const {
    if (cycle.likeness() == 0 || node >= slots_.size()) return false;
    const Slot& slot = slots_[node];
    return slot.likeness == cycle.likeness() && slot.era == era_ &&
           slot.version == cycle.cluster().VersionOf(node) && LikenessOn(cycle, node) != 0;
  }

  void Forget() { ++era_; }

 private:
  struct Slot {
    uint64_t likeness = 0;
    uint64_t era = 0;
    uint64_t version = 0;
    T value;
  };

  // A pod does not make way for itself, as its replicas do.
  static uint64_t LikenessOn(const Cycle& cycle, cluster::NodeId node) {
    return node != cycle.cluster().StateOf(cycle.info().id).nominated_node ? cycle.likeness() : 0;
  }

  std::vector<Slot> slots_;
  uint64_t era_ = 0;
};

}  // namespace schedlab::framework
