#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "api/hash_index.h"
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

// One node label as a column, with its values interned. A domain keeps its id when its nodes have gone.
class Topology {
 public:
  using Value = std::shared_ptr<const std::string>;

  explicit Topology(size_t id_limit);
  // It has none of the parts.
  Topology(const Topology& other);
  Topology& operator=(const Topology&) = delete;

  // A node that lacks the label has a null value, and so has one that is gone. Ids first come in their order.
  void Set(NodeId node, Value value);
  // Grows with each Set that changes something.
  uint64_t version() const { return version_; }

  DomainId DomainOf(NodeId node) const { return domain_of_[node]; }
  std::span<const DomainId> domains() const { return domain_of_; }
  // Null for kNoDomain.
  const std::string* ValueOf(DomainId domain) const { return names_->values[domain].get(); }
  bool HasNodes(DomainId domain) const { return sizes_[domain] > 0; }
  // The domain whose value is the empty string, or kNoDomain.
  DomainId empty_value() const { return empty_value_; }
  // Every DomainId, kNoDomain too, is below this.
  size_t domain_limit() const { return sizes_.size(); }

  // Whether each node n that has the label is the domain n + 1.
  bool is_one_per_node() const { return one_per_node_; }
  // The nodes of each domain, by DomainId. Empty unless there are few.
  const std::vector<NodeSet>& members() const { return members_; }

  const NodeSet& labelled() const { return labelled_; }
  // The partition of the nodes that have the label. It follows their changes.
  const Partition& whole() const { return whole_; }
  // Unless it is whole(), it lasts until ForgetParts.
  const Partition& Over(const NodeSet& nodes) const;
  size_t part_count() const { return parts_.size(); }
  void ForgetParts() { parts_.clear(); }

 private:
  struct Names {
    std::vector<Value> values{nullptr};
    api::HashIndex by_value;
  };

  DomainId Intern(Value value);

  std::vector<DomainId> domain_of_;
  std::shared_ptr<Names> names_ = std::make_shared<Names>();  // Copied on write.
  std::vector<uint32_t> sizes_{0};
  std::vector<NodeSet> members_;
  NodeSet labelled_;
  Partition whole_{this, &labelled_};
  DomainId empty_value_ = kNoDomain;
  bool one_per_node_ = true;
  uint64_t version_ = 0;
  mutable std::map<NodeSet, Partition> parts_;
};

}  // namespace schedlab::cluster
