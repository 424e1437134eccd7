#include "cluster/node_table.h"
#include "apiserver/store/pages.h"

namespace schedlab::cluster {

NodeTable::NodeTable(const std::vector<api::Ref<api::Node>>& arrivals)
    : all_(NodeSet::None(arrivals.size())), cordoned_(all_), unreachable_(all_), troubled_(all_) {
  for (NodeId node = 0; node < arrivals.size(); ++node) {
    if (node + (2 * store::kLookAhead) < arrivals.size()) {
      store::Prefetch(arrivals[node + (2 * store::kLookAhead)].get());
      for (const auto& label : arrivals[node + store::kLookAhead]->metadata.labels)
        __builtin_prefetch(&label);
    }
    order_.Add(node, ZoneOf(*arrivals[node]));
  }
  std::vector<std::string> names;
  names.reserve(arrivals.size());
  for (const NodeId arrival : order_.Renumber())
    names.push_back(nodes_.Add(arrivals[arrival])->metadata.name);
  first_names_ = std::make_shared<const std::vector<std::string>>(std::move(names));
  by_name_.Reserve(id_limit());
  for (NodeId node = 0; node < id_limit(); ++node) {
    by_name_.Add(api::Hash(NameOf(node)), node);
    Index(node);
  }
}

NodeTable::NodeTable(const NodeTable& other)
    : nodes_(other.nodes_),
      first_names_(other.first_names_),
      order_(other.order_),
      by_name_(other.by_name_),
      all_(other.all_),
      cordoned_(other.cordoned_),
      unreachable_(other.unreachable_),
      troubled_(other.troubled_),
      taints_(other.taints_),
      images_(other.images()) {}

std::shared_ptr<NodeTable> NodeTable::Fork(const std::shared_ptr<const NodeTable>& other) {
  auto fork = std::make_shared<NodeTable>(*other);
  fork->origin_ = other->origin_ ? other->origin_ : other;
  if (other->origin_) fork->changed_ = other->changed_;
  return fork;
}

void NodeTable::Index(NodeId id) {
  all_.Add(id);
  cordoned_.Set(id, nodes_[id]->unschedulable);
  unreachable_.Set(id, nodes_[id]->IsUnreachable());
  troubled_.Set(id, std::ranges::any_of(nodes_[id]->conditions, [](const api::Condition& one) {
                  return one.status == "True" && one.type != "Ready";
                }));
  for (const api::Taint& taint : nodes_[id]->taints) {
    NodeSet& tainted = taints_[taint];
    tainted.MakeRoomFor(id_limit() - 1);
    tainted.Add(id);
  }
  if (images_) images_->Add(id, nodes_[id], id_limit());
}

void NodeTable::Unindex(NodeId id) {
  all_.Remove(id);
  cordoned_.Remove(id);
  unreachable_.Remove(id);
  troubled_.Remove(id);
  for (const api::Taint& taint : nodes_[id]->taints) {
    const auto tainted = taints_.find(taint);
    if (tainted == taints_.end()) continue;  // The node has it twice.
    tainted->second.Remove(id);
    if (tainted->second.Count() == 0) taints_.erase(tainted);
  }
  images_->Remove(id, *nodes_[id]);
}

void NodeTable::Put(NodeId id, const api::Ref<api::Node>& node) {
  images();
  if (id < id_limit()) {
    Unindex(id);
    // It joins the end of its new zone.
    if (ZoneOf(*node) != ZoneOf(*nodes_[id])) {
      order_.Remove(id);
      order_.Add(id, ZoneOf(*node));
    }
    nodes_.Edit(id) = node;
  } else {
    nodes_.Add(node);
    order_.Add(id, ZoneOf(*node));
    by_name_.Add(api::Hash(NameOf(id)), id);
    if (NodeSet::WordOf(id) == all_.words().size()) {
      for (NodeSet* nodes : {&all_, &cordoned_, &unreachable_, &troubled_}) nodes->MakeRoomFor(id);
      for (auto& [taint, tainted] : taints_) tainted.MakeRoomFor(id);
      images_->MakeRoomFor(id);
    }
  }
  Index(id);
  Changed(id);
}

void NodeTable::Remove(NodeId id) {
  images();
  Unindex(id);
  order_.Remove(id);
  Changed(id);
}

void NodeTable::Changed(NodeId id) {
  constexpr size_t kMostParts = 256;  // Each cordon may make some needless.
  changed_.push_back(id);
  bool stale = false;
  const auto set = [&](Topology& topology, Topology::Value value) {
    const uint64_t before = topology.version();
    topology.Set(id, std::move(value));
    stale |= topology.part_count() > (topology.version() == before ? kMostParts : 0);
  };
  for (auto& [label, topology] : topologies_) set(topology, LabelOf(id, label));
  if (by_node_) set(*by_node_, OwnName(id));
  if (!stale) return;
  ++parts_version_;
  for (auto& [label, topology] : topologies_) topology.ForgetParts();
  if (by_node_) by_node_->ForgetParts();
}

NodeId NodeTable::Find(std::string_view name) const {
  if (name.empty()) return kNoNode;
  const auto is_wanted = [&](NodeId node) { return all_.Has(node) && NameOf(node) == name; };
  return by_name_.Find(api::Hash(name), is_wanted).value_or(kNoNode);
}

Topology::Value NodeTable::LabelOf(NodeId node, std::string_view label) const {
  const std::string* value = all_.Has(node) ? nodes_[node]->metadata.labels.Find(label) : nullptr;
  return value != nullptr ? Topology::Value(nodes_[node], value) : nullptr;
}

Topology::Value NodeTable::OwnName(NodeId node) const {
  return all_.Has(node) ? Topology::Value(nodes_[node], &nodes_[node]->metadata.name) : nullptr;
}

const Topology& NodeTable::TopologyOf(std::string_view label) const {
  if (const auto known = topologies_.find(label); known != topologies_.end()) return known->second;
  if (IsNearOrigin()) {
    Topology& topology =
        topologies_.try_emplace(std::string(label), origin_->TopologyOf(label)).first->second;
    for (const NodeId node : changed_) topology.Set(node, LabelOf(node, label));
    return topology;
  }
  Topology& topology = topologies_.try_emplace(std::string(label), id_limit()).first->second;
  for (NodeId node = 0; node < id_limit(); ++node) topology.Set(node, LabelOf(node, label));
  return topology;
}

const Topology& NodeTable::ByNode() const {
  if (by_node_) return *by_node_;
  if (IsNearOrigin()) {
    by_node_.emplace(origin_->ByNode());
    for (const NodeId node : changed_) by_node_->Set(node, OwnName(node));
  } else {
    by_node_.emplace(id_limit());
    for (NodeId node = 0; node < id_limit(); ++node) by_node_->Set(node, OwnName(node));
  }
  return *by_node_;
}

const NodeImages& NodeTable::images() const {
  if (images_) return *images_;
  images_.emplace();
  for (const NodeId node : in_arrival_order()) images_->Add(node, nodes_[node], id_limit());
  return *images_;
}

// For answers that are a few operations on other sets.
template <typename Key, typename Compute>
const NodeSet& NodeTable::Remember(std::map<Key, Answer>& answers, const Key& key, Compute compute) const {
  Answer& answer = answers[key];
  if (answer.changes != changed_.size()) answer = {compute(), changed_.size()};
  return answer.nodes;
}

const NodeSet& NodeTable::Matching(const api::StringMap& labels) const {
  return Remember(by_labels_, labels, [&] {
    NodeSet nodes = all_;
    for (const auto& [key, value] : labels) nodes &= Matching(api::Requirement{key, "In", {value}});
    return nodes;
  });
}

const NodeSet& NodeTable::Matching(const api::Requirement& on_label) const {
  Answer& answer = by_requirement_[on_label];
  if (answer.changes == changed_.size()) return answer.nodes;
  const Topology& topology = TopologyOf(on_label.key);
  if (answer.changes == SIZE_MAX) {
    std::vector<bool> matches(topology.domain_limit());
    for (DomainId domain = 0; domain < matches.size(); ++domain)
      matches[domain] = on_label.Matches(topology.ValueOf(domain));
    answer.nodes = None();
    all_.ForEach([&](NodeId node) { answer.nodes.Set(node, matches[topology.DomainOf(node)]); });
  } else {
    for (const NodeId node : std::span(changed_).subspan(answer.changes)) {
      answer.nodes.MakeRoomFor(node);
      answer.nodes.Set(node, all_.Has(node) && on_label.Matches(topology.ValueOf(topology.DomainOf(node))));
    }
  }
  answer.changes = changed_.size();
  return answer.nodes;
}

NodeSet NodeTable::Evaluate(const api::NodeSelectorTerm& term) const {
  api::FieldErrors errors;
  CheckParses(term, {}, errors);
  if (term.empty() || !errors.empty()) return None();
  NodeSet nodes = all_;
  for (const api::Requirement& on_label : term.match_expressions) nodes &= Matching(on_label);
  for (const api::Requirement& on_field : term.match_fields) {
    // The name is a node's only field. Any other reads as empty.
    const std::string& wanted = on_field.values[0];
    const bool on_name = on_field.key == "metadata.name";
    NodeSet equal = !on_name && wanted.empty() ? all_ : None();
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
    NodeSet nodes = None();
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
    NodeSet nodes = None();
    for (const auto& [taint, tainted] : taints_) {
      if (taint.ForbidsScheduling() && !api::Tolerates(tolerations, taint)) nodes |= tainted;
    }
    return nodes;
  });
}

}  // namespace schedlab::cluster
