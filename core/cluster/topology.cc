#include "cluster/topology.h"

#include "api/hash_index.h"

namespace schedlab::cluster {

Topology::Topology(std::span<const std::string* const> values) : domain_of_(values.size()), values_{nullptr} {
  constexpr size_t kFewDomains = 24;
  api::HashIndex known;
  NodeSet labelled = NodeSet::None(values.size());
  for (NodeId node = 0; node < values.size(); ++node) {
    if (values[node] == nullptr) continue;
    const std::string& value = *values[node];
    const size_t hash = api::Hash(value);
    const auto domain = known.Find(hash, [&](DomainId other) { return *values_[other] == value; });
    domain_of_[node] = domain.value_or(values_.size());
    if (!domain) {
      known.Add(hash, values_.size());
      values_.push_back(&value);
    }
    if (value.empty()) empty_value_ = domain_of_[node];
    labelled.Add(node);
  }
  whole_ = &Over(labelled);
  if (domain_limit() > kFewDomains) return;
  members_.assign(domain_limit(), NodeSet::None(values.size()));
  for (NodeId node = 0; node < values.size(); ++node) members_[DomainOf(node)].Add(node);
}

const Partition& Topology::Over(const NodeSet& nodes) const {
  if (whole_ != nullptr && nodes == labelled()) return *whole_;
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
