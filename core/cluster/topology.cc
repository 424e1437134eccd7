#include "cluster/topology.h"

#include <string_view>
#include <unordered_map>

namespace schedlab::cluster {

Topology::Topology(std::span<const std::string* const> values) : domain_of_(values.size()), values_{nullptr} {
  std::unordered_map<std::string_view, DomainId> known;
  NodeSet labelled = NodeSet::None(values.size());
  for (NodeId node = 0; node < values.size(); ++node) {
    if (values[node] == nullptr) continue;
    const auto [entry, is_new] = known.try_emplace(*values[node], values_.size());
    if (is_new) values_.push_back(values[node]);
    domain_of_[node] = entry->second;
    labelled.Add(node);
  }
  empty_value_ = known[""];
  whole_ = &Over(labelled);
}

const Partition& Topology::Over(const NodeSet& nodes) const {
  const auto [entry, is_new] = partitions_.try_emplace(nodes);
  Partition& partition = entry->second;
  if (!is_new) return partition;
  partition = {this, &entry->first};
  std::vector<bool> seen(domain_limit());
  nodes.ForEach([&](NodeId node) {
    if (!seen[DomainOf(node)]) ++partition.domain_count;
    seen[DomainOf(node)] = true;
  });
  return partition;
}

}  // namespace schedlab::cluster
