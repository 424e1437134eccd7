#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "cluster/columns.h"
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

  // Of the nodes `among` one word of a NodeSet, those whose value still holds.
  uint64_t Known(const Cycle& cycle, size_t word, uint64_t among) const {
    const cluster::Cluster& cluster = cycle.cluster();
    if (likeness_ == 0 || likeness_ != cycle.likeness() || versions_.size() != cluster.nodes().id_limit())
      return 0;
    // A pod does not make way for itself, as its replicas do.
    if (const cluster::NodeId own = cluster.StateOf(cycle.info().id).nominated_node;
        cluster::NodeSet::WordOf(own) == word)
      among &= ~cluster::NodeSet::BitOf(own);
    among &= kept_.word(word);
    return among & ~cluster::Unequal(versions_, cluster.versions(), word, among);
  }
  // Of such a node.
  const T& operator[](cluster::NodeId node) const { return values_[node]; }

  // `find` gets the old value to overwrite, and returns whether the new one may be kept. The result stays in
  // its place for the rest of the cycle.
  template <typename Find>
  const T& Renew(const Cycle& cycle, cluster::NodeId node, Find find) {
    const cluster::Cluster& cluster = cycle.cluster();
    if (likeness_ != cycle.likeness() || values_.size() != cluster.nodes().id_limit()) {
      likeness_ = cycle.likeness();
      values_.resize(cluster.nodes().id_limit());
      versions_.resize(values_.size());
      kept_ = cluster.nodes().None();
    }
    kept_.Set(node, find(values_[node]) && node != cluster.StateOf(cycle.info().id).nominated_node);
    versions_[node] = cluster.VersionOf(node);
    return values_[node];
  }

  template <typename Find>
  const T& Get(const Cycle& cycle, cluster::NodeId node, Find find) {
    const bool is_known = Known(cycle, cluster::NodeSet::WordOf(node), cluster::NodeSet::BitOf(node)) != 0;
    return is_known ? values_[node] : Renew(cycle, node, find);
  }

  void Forget() { std::ranges::fill(kept_.words(), 0); }
  void Forget(cluster::NodeId node) {
    if (node < values_.size()) kept_.Remove(node);
  }

 private:
  uint64_t likeness_ = 0;
  cluster::NodeSet kept_;
  // By node.
  std::vector<uint64_t> versions_;
  std::vector<T> values_;
};

}  // namespace schedlab::framework
