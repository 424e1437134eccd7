#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/hash_index.h"
#include "api/node.h"
#include "api/pod.h"
#include "api/selector.h"
#include "apiserver/store/pages.h"
#include "cluster/ids.h"
#include "cluster/node_images.h"
#include "cluster/node_order.h"
#include "cluster/node_set.h"
#include "cluster/topology.h"

namespace schedlab::cluster {

// The nodes, and what follows from them alone. Each question is worked out once and its answer kept, so pods
// with equal rules share the work. An answer is valid until a node changes, and catches up when it is next
// asked for.
class NodeTable {
 public:
  // Numbers these in the scheduler's order.
  explicit NodeTable(const std::vector<api::Ref<api::Node>>& arrivals);
  // It has none of the answers.
  NodeTable(const NodeTable& other);
  NodeTable& operator=(const NodeTable&) = delete;
  // A copy that derives its topologies from those of `other`, which may never change again.
  static std::shared_ptr<NodeTable> Fork(const std::shared_ptr<const NodeTable>& other);

  // Of a new node, which has the next id, or a known one.
  void Put(NodeId id, const api::Ref<api::Node>& node);
  void Remove(NodeId id);

  size_t count() const { return order_.count(); }
  // Every node that it has had has a lower id, and is still there to be read.
  size_t id_limit() const { return nodes_.size(); }
  const api::Node& operator[](NodeId node) const { return *nodes_[node]; }
  const api::Ref<api::Node>& RefTo(NodeId node) const { return nodes_[node]; }
  const std::string& NameOf(NodeId node) const {
    return node < first_names_->size() ? (*first_names_)[node] : nodes_[node]->metadata.name;
  }
  // kNoNode if there is none.
  NodeId Find(std::string_view name) const;
  const std::vector<NodeId>& in_arrival_order() const { return order_.arrivals(); }
  const NodeOrder& order() const { return order_; }

  NodeSet None() const { return NodeSet::None(id_limit()); }
  const NodeSet& all() const { return all_; }
  const NodeSet& cordoned() const { return cordoned_; }
  const NodeSet& unreachable() const { return unreachable_; }
  // Those with a condition other than Ready that is True.
  const NodeSet& troubled() const { return troubled_; }
  const std::map<api::Taint, NodeSet>& taints() const { return taints_; }

  const Topology& TopologyOf(std::string_view label) const;
  // The topology in which each node is a domain.
  const Topology& ByNode() const;
  // Grows when the partitions that are not whole are forgotten.
  uint64_t parts_version() const { return parts_version_; }
  const NodeImages& images() const;

  const NodeSet& Matching(const api::StringMap& labels) const;
  const NodeSet& Matching(const api::Requirement& on_label) const;
  // An empty term, or one that does not parse, matches no node.
  const NodeSet& Matching(const api::NodeSelectorTerm& term) const;
  const NodeSet& Matching(const api::NodeSelector& selector) const;
  // The nodes that match the nodeSelector and the required node affinity.
  NodeSet RequiredBy(const api::PodSpec& spec) const;
  // The nodes with a NoSchedule or NoExecute taint that these do not tolerate.
  const NodeSet& Untolerated(const std::vector<api::Toleration>& tolerations) const;

 private:
  struct Answer {
    NodeSet nodes;
    size_t changes = SIZE_MAX;  // How many of changed_ it has seen.
  };

  template <typename Key, typename Compute>
  const NodeSet& Remember(std::map<Key, Answer>& answers, const Key& key, Compute compute) const;
  NodeSet Evaluate(const api::NodeSelectorTerm& term) const;
  void Index(NodeId id);
  void Unindex(NodeId id);
  void Changed(NodeId id);
  Topology::Value LabelOf(NodeId node, std::string_view label) const;
  Topology::Value OwnName(NodeId node) const;
  bool IsNearOrigin() const { return origin_ && changed_.size() < id_limit(); }

  store::Pages<api::Ref<api::Node>> nodes_;
  std::shared_ptr<const std::vector<std::string>> first_names_;  // Side by side, they are quicker to read.
  NodeOrder order_;
  api::HashIndex by_name_;
  NodeSet all_;
  NodeSet cordoned_;
  NodeSet unreachable_;
  NodeSet troubled_;
  std::map<api::Taint, NodeSet> taints_;
  mutable std::optional<NodeImages> images_;  // Made before the first change, since it remembers the past.

  std::shared_ptr<const NodeTable> origin_;  // Of a fork: the first table of its line.
  std::vector<NodeId> changed_;              // Since that, or else since it was made.
  uint64_t parts_version_ = 1;
  mutable std::map<std::string, Topology, std::less<>> topologies_;
  mutable std::optional<Topology> by_node_;
  mutable std::map<api::StringMap, Answer> by_labels_;
  mutable std::map<api::Requirement, Answer> by_requirement_;
  mutable std::map<api::NodeSelectorTerm, Answer> by_term_;
  mutable std::map<api::NodeSelector, Answer> by_selector_;
  mutable std::map<std::vector<api::Toleration>, Answer> untolerated_;
};

}  // namespace schedlab::cluster
