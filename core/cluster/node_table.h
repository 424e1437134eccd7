#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/hash_index.h"
#include "api/node.h"
#include "api/pod.h"
#include "api/selector.h"
#include "cluster/ids.h"
#include "cluster/node_set.h"
#include "cluster/topology.h"

namespace schedlab::cluster {

// The nodes, and what follows from them alone. Each question is worked out once and its answer kept, so
// pods with equal rules share the work. Returned references live as long as the table.
class NodeTable {
 public:
  struct Image {
    int64_t size_bytes = 0;  // As the first node to arrive reported it.
    size_t node_count = 0;
    NodeSet nodes;
  };

  // Numbers the nodes as kube-scheduler lists them: round the zones, each in order of arrival.
  explicit NodeTable(const std::vector<api::Ref<api::Node>>& arrivals);

  size_t size() const { return nodes_.size(); }
  const api::Node& operator[](NodeId node) const { return *nodes_[node]; }
  const api::Ref<api::Node>& RefTo(NodeId node) const { return nodes_[node]; }
  const std::string& NameOf(NodeId node) const { return nodes_[node]->metadata.name; }
  // kNoNode if there is none.
  NodeId Find(std::string_view name) const;
  const std::vector<NodeId>& in_arrival_order() const { return arrivals_; }

  const NodeSet& all() const { return all_; }
  const NodeSet& cordoned() const { return cordoned_; }
  const std::map<api::Taint, NodeSet>& taints() const { return taints_; }

  const Topology& TopologyOf(std::string_view label) const;
  // The topology in which each node is a domain.
  const Topology& ByNode() const;
  // Null if no node has it.
  const Image* FindImage(std::string_view name) const;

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
  void IndexImages() const;
  NodeSet Evaluate(const api::NodeSelectorTerm& term) const;

  std::vector<api::Ref<api::Node>> nodes_;
  std::vector<NodeId> arrivals_;
  api::HashIndex by_name_;
  NodeSet all_;
  NodeSet cordoned_;
  std::map<api::Taint, NodeSet> taints_;

  mutable std::map<std::string, Topology, std::less<>> topologies_;
  mutable std::optional<Topology> by_node_;
  mutable std::optional<std::unordered_map<std::string_view, Image>> images_;
  mutable std::map<api::StringMap, NodeSet> by_labels_;
  mutable std::map<api::Requirement, NodeSet> by_requirement_;
  mutable std::map<api::NodeSelectorTerm, NodeSet> by_term_;
  mutable std::map<api::NodeSelector, NodeSet> by_selector_;
  mutable std::map<std::vector<api::Toleration>, NodeSet> untolerated_;
};

}  // namespace schedlab::cluster
