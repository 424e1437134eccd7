#include "cluster/node_table.h"

#include <numeric>

namespace schedlab::cluster {
namespace {

template <typename Key, typename Compute>
const NodeSet& Remember(std::map<Key, NodeSet>& answers, const Key& key, Compute compute) {
  const auto known = answers.find(key);
  return known != answers.end() ? known->second : answers.emplace(key, compute()).first->second;
}

// Indexes into `arrivals`.
std::vector<size_t> RoundTheZones(const std::vector<api::Ref<api::Node>>& arrivals) {
  struct Zone {
    size_t rank;
    size_t nodes = 0;
  };
  std::map<api::Zone, Zone> zones;
  std::vector<std::pair<size_t, size_t>> turns;
  for (const auto& node : arrivals) {
    Zone& zone = zones.try_emplace(ZoneOf(*node), Zone{zones.size()}).first->second;
    turns.emplace_back(zone.nodes++, zone.rank);
  }
  std::vector<size_t> order(arrivals.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t arrival) { return turns[arrival]; });
  return order;
}

}  // namespace

NodeTable::NodeTable(const std::vector<api::Ref<api::Node>>& arrivals)
    : arrivals_(arrivals.size()),
      all_(NodeSet::All(arrivals.size())),
      cordoned_(NodeSet::None(arrivals.size())) {
  const NodeSet none = NodeSet::None(arrivals.size());
  nodes_.reserve(arrivals.size());
  by_name_.Reserve(arrivals.size());
  for (const size_t arrival : RoundTheZones(arrivals)) {
    const auto id = static_cast<NodeId>(nodes_.size());
    const api::Node& node = *nodes_.emplace_back(arrivals[arrival]);
    arrivals_[arrival] = id;
    by_name_.Add(api::Hash(node.metadata.name), id);
    if (node.unschedulable) cordoned_.Add(id);
    for (const api::Taint& taint : node.taints) taints_.try_emplace(taint, none).first->second.Add(id);
  }
}

NodeId NodeTable::Find(std::string_view name) const {
  if (name.empty()) return kNoNode;
  return by_name_.Find(api::Hash(name), [&](NodeId node) { return NameOf(node) == name; }).value_or(kNoNode);
}

const Topology& NodeTable::TopologyOf(std::string_view label) const {
  if (const auto known = topologies_.find(label); known != topologies_.end()) return known->second;
  std::vector<const std::string*> values(size());
  for (NodeId node = 0; node < size(); ++node) values[node] = nodes_[node]->metadata.labels.Find(label);
  return topologies_.try_emplace(std::string(label), values).first->second;
}

const Topology& NodeTable::ByNode() const {
  if (by_node_) return *by_node_;
  std::vector<const std::string*> names(size());
  for (NodeId node = 0; node < size(); ++node) names[node] = &NameOf(node);
  return by_node_.emplace(names);
}

void NodeTable::IndexImages() const {
  images_.emplace();
  for (const NodeId node : arrivals_) {
    for (const api::ContainerImage& reported : nodes_[node]->images) {
      for (const std::string& name : reported.names) {
        Image& image = (*images_)[name];
        if (image.node_count == 0) image = {reported.size_bytes, 0, NodeSet::None(size())};
        if (!image.nodes.Has(node)) ++image.node_count;
        image.nodes.Add(node);
      }
    }
  }
}

const NodeTable::Image* NodeTable::FindImage(std::string_view name) const {
  if (!images_) IndexImages();
  const auto found = images_->find(name);
  return found != images_->end() ? &found->second : nullptr;
}

const NodeSet& NodeTable::Matching(const api::StringMap& labels) const {
  return Remember(by_labels_, labels, [&] {
    NodeSet nodes = all_;
    for (const auto& [key, value] : labels) nodes &= Matching(api::Requirement{key, "In", {value}});
    return nodes;
  });
}

const NodeSet& NodeTable::Matching(const api::Requirement& on_label) const {
  return Remember(by_requirement_, on_label, [&] {
    const Topology& topology = TopologyOf(on_label.key);
    std::vector<bool> matches(topology.domain_limit());
    for (DomainId domain = 0; domain < matches.size(); ++domain) {
      matches[domain] = on_label.Matches(topology.ValueOf(domain));
    }
    NodeSet nodes = NodeSet::None(size());
    for (NodeId node = 0; node < size(); ++node) {
      if (matches[topology.DomainOf(node)]) nodes.Add(node);
    }
    return nodes;
  });
}

NodeSet NodeTable::Evaluate(const api::NodeSelectorTerm& term) const {
  api::FieldErrors errors;
  CheckParses(term, {}, errors);
  if (term.empty() || !errors.empty()) return NodeSet::None(size());
  NodeSet nodes = all_;
  for (const api::Requirement& on_label : term.match_expressions) nodes &= Matching(on_label);
  for (const api::Requirement& on_field : term.match_fields) {
    // The name is a node's only field. Any other reads as empty.
    const std::string& wanted = on_field.values[0];
    const bool on_name = on_field.key == "metadata.name";
    NodeSet equal = !on_name && wanted.empty() ? all_ : NodeSet::None(size());
    if (on_name && Find(wanted) != kNoNode) equal.Add(Find(wanted));
    if (on_field.op == "In") {
      nodes &= equal;
    } else {
      nodes -= equal;
    }
  }
  return nodes;
}

const NodeSet& NodeTable::Matching(const api::NodeSelectorTerm& term) const {
  return Remember(by_term_, term, [&] { return Evaluate(term); });
}

const NodeSet& NodeTable::Matching(const api::NodeSelector& selector) const {
  return Remember(by_selector_, selector, [&] {
    NodeSet nodes = NodeSet::None(size());
    for (const api::NodeSelectorTerm& term : selector.terms) nodes |= Matching(term);
    return nodes;
  });
}

NodeSet NodeTable::RequiredBy(const api::PodSpec& spec) const {
  NodeSet nodes = Matching(spec.node_selector);
  const auto& required = spec.node_affinity.required;
  if (!required) return nodes;
  // Each daemon pod has a term of its own, so to keep their answers would cost the square of the nodes.
  if (required->terms.size() == 1 && required->terms[0].match_expressions.empty()) {
    nodes &= Evaluate(required->terms[0]);
  } else {
    nodes &= Matching(*required);
  }
  return nodes;
}

const NodeSet& NodeTable::Untolerated(const std::vector<api::Toleration>& tolerations) const {
  return Remember(untolerated_, tolerations, [&] {
    NodeSet nodes = NodeSet::None(size());
    for (const auto& [taint, tainted] : taints_) {
      if (taint.ForbidsScheduling() && !api::Tolerates(tolerations, taint)) nodes |= tainted;
    }
    return nodes;
  });
}

}  // namespace schedlab::cluster
