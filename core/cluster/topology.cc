#include "cluster/topology.h"

#include "apiserver/store/pages.h"

namespace schedlab::cluster {

Topology::Topology(size_t id_limit) : members_{NodeSet::None(id_limit)}, labelled_(NodeSet::None(id_limit)) {
  domain_of_.reserve(id_limit);
}

Topology::Topology(const Topology& other)
    : domain_of_(other.domain_of_),
      names_(other.names_),
      sizes_(other.sizes_),
      members_(other.members_),
      labelled_(other.labelled_),
      whole_{this, &labelled_, other.whole_.domain_count},
      empty_value_(other.empty_value_),
      one_per_node_(other.one_per_node_),
      version_(other.version_) {}

DomainId Topology::Intern(Value value) {
  constexpr size_t kFewDomains = 24;
  const size_t hash = api::Hash(*value);
  if (const auto known =
          names_->by_value.Find(hash, [&](DomainId other) { return *ValueOf(other) == *value; }))
    return *known;
  const auto domain = static_cast<DomainId>(domain_limit());
  Names& names = store::Own(names_);
  names.by_value.Add(hash, domain);
  if (value->empty()) empty_value_ = domain;
  names.values.push_back(std::move(value));
  sizes_.push_back(0);
  if (domain_limit() > kFewDomains) {
    members_.clear();
  } else {
    members_.push_back(NodeSet::None(labelled_.words().size() * 64));
  }
  return domain;
}

void Topology::Set(NodeId node, Value value) {
  const DomainId domain = value ? Intern(std::move(value)) : kNoDomain;
  if (node == domain_of_.size()) {
    domain_of_.push_back(kNoDomain);
    labelled_.MakeRoomFor(node);
    for (NodeSet& nodes : members_) nodes.MakeRoomFor(node);
  } else if (domain == domain_of_[node]) {
    return;
  }
  const DomainId before = std::exchange(domain_of_[node], domain);
  if (before != kNoDomain && --sizes_[before] == 0) --whole_.domain_count;
  if (domain != kNoDomain && sizes_[domain]++ == 0) ++whole_.domain_count;
  labelled_.Set(node, domain != kNoDomain);
  if (!members_.empty()) {
    members_[before].Remove(node);
    members_[domain].Add(node);
  }
  one_per_node_ &= domain == kNoDomain || domain == node + 1;
  ++version_;
}

const Partition& Topology::Over(const NodeSet& nodes) const {
  if (nodes == labelled_) return whole_;
  const auto [entry, is_new] = parts_.try_emplace(nodes);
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
