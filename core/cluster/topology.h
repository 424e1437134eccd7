#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "cluster/ids.h"
#include "cluster/node_set.h"

namespace schedlab::cluster {

class Topology;

// Some of the nodes, divided by one label. Equal partitions are one object.
struct Partition {
  const Topology* topology = nullptr;
  const NodeSet* nodes = nullptr;
  size_t domain_count = 0;  // Of the domains that have one of `nodes`.
};

// One node label as a column, with its values interned.
class Topology {
 public:
  // One value for each node, or null where it lacks the label. The strings must outlive this.
  explicit Topology(std::span<const std::string* const> values);
  Topology(const Topology&) = delete;
  Topology& operator=(const Topology&) = delete;

  DomainId DomainOf(NodeId node) const { return domain_of_[node]; }
  std::span<const DomainId> domains() const { return domain_of_; }
  // Null for kNoDomain.
  const std::string* ValueOf(DomainId domain) const { return values_[domain]; }
  // The domain whose value is the empty string, or kNoDomain.
  DomainId empty_value() const { return empty_value_; }
  // Every DomainId, kNoDomain too, is below this.
  size_t domain_limit() const { return values_.size(); }

  // Whether every node is a domain of its own. Domains are numbered in the order of their first nodes.
  bool is_one_per_node() const { return domain_limit() == domain_of_.size() + 1; }
  // The nodes of each domain, by DomainId. Empty unless there are few.
  const std::vector<NodeSet>& members() const { return members_; }

  const NodeSet& labelled() const { return *whole_->nodes; }
  // The partition of the nodes that have the label.
  const Partition& whole() const { return *whole_; }
  const Partition& Over(const NodeSet& nodes) const;

 private:
  std::vector<DomainId> domain_of_;
  std::vector<const std::string*> values_;
  std::vector<NodeSet> members_;
  DomainId empty_value_ = kNoDomain;
  mutable std::map<NodeSet, Partition> partitions_;
  const Partition* whole_ = nullptr;
};

}  // namespace schedlab::cluster
