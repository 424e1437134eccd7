#include "explain/blockers.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "explain/tracer.h"
#include "framework/framework.h"

namespace schedlab::explain {

using cluster::NodeId;

Blockers::Blockers(const framework::Cycle& cycle, const std::vector<NodeExplanation>& nodes)
    : hits_(cycle.nodes().id_limit()), origins_(hits_.size()) {
  Tracer tracer(cycle, *this);
  for (size_t i = 0; i < nodes.size(); ++i) {
    const NodeId node = cycle.nodes().in_arrival_order()[i];
    for (const FilterReason& reason : nodes[i].reasons) origins_[node].push_back(tracer.Trace(node, reason));
  }
  for (std::vector<Hit>& hits : hits_) {
    // Nothing else matters of a node that the pod was never meant for.
    const auto is_for_other = [&](const Hit& hit) { return rules_[hit.rule].kind == Rule::Kind::kOtherNode; };
    if (std::ranges::any_of(hits, is_for_other)) std::erase_if(hits, std::not_fn(is_for_other));
    for (const Hit& hit : hits) {
      ++rules_[hit.rule].shown.nodes;
      if (hits.size() == 1) ++rules_[hit.rule].shown.alone;
    }
    std::ranges::sort(hits, {}, [&](const Hit& hit) { return std::pair(rules_[hit.rule].kind, hit.rule); });
  }
  DropIdleRules();
  GroupNodes(cycle.nodes());
}

void Blockers::DropIdleRules() {
  std::vector<size_t> places;
  places.reserve(rules_.size());
  size_t kept = 0;
  for (const Rule& rule : rules_) places.push_back(rule.shown.nodes > 0 ? kept++ : kept);
  std::erase_if(rules_, [](const Rule& rule) { return rule.shown.nodes == 0; });
  for (std::vector<Hit>& hits : hits_) {
    for (Hit& hit : hits) hit.rule = places[hit.rule];
  }
}

void Blockers::GroupNodes(const cluster::NodeTable& nodes) {
  std::map<std::vector<size_t>, size_t> group_of;
  for (const NodeId node : nodes.in_arrival_order()) {
    if (hits_[node].empty()) continue;
    std::vector<size_t> rules;
    for (const Hit& hit : hits_[node]) rules.push_back(hit.rule);
    const auto [at, is_new] = group_of.try_emplace(rules, groups_.size());
    if (is_new) groups_.push_back({std::move(rules)});
    groups_[at->second].nodes.push_back(node);
  }
  std::ranges::stable_sort(groups_, {}, [&](const Group& group) {
    return std::pair(-static_cast<int>(rules_[group.rules[0]].kind), group.rules.size());
  });
}

NodeGroup Blockers::Describe(const Group& group, const cluster::NodeTable& nodes) const {
  NodeGroup described;
  for (const NodeId node : group.nodes) described.nodes.push_back(nodes.NameOf(node));
  for (size_t i = 0; i < group.rules.size(); ++i) {
    const NodeId closest = std::ranges::min(group.nodes, {}, [&](NodeId node) { return hits_[node][i].gap; });
    const std::string& detail = hits_[closest][i].detail;
    const bool alike =
        std::ranges::all_of(group.nodes, [&](NodeId node) { return hits_[node][i].detail == detail; });
    const bool ranked = std::ranges::any_of(
        group.nodes, [&](NodeId node) { return hits_[node][i].gap > hits_[closest][i].gap; });
    described.blockers.push_back(
        {group.rules[i], detail, alike ? "" : nodes.NameOf(closest), ranked && !alike});
  }
  return described;
}

int64_t FreeOn(const framework::Cycle& cycle, NodeId node, cluster::ResourceId resource) {
  const cluster::Cluster& cluster = cycle.cluster();
  int64_t free = cluster.Allocatable(resource)[node] - cluster.Requested(resource)[node];
  for (const cluster::PodId other : framework::NominatedAhead(cycle, node))
    free -= resource == cluster::kPods ? 1 : cluster::AmountOf(cluster.pods()[other].requests.held, resource);
  return std::max<int64_t>(free, 0);
}

document::Value Tracer::Trace(NodeId node, const FilterReason& reason) {
  node_ = node;
  reason_ = &reason;
  first_rule_.reset();
  on_node_ = {};
  const std::string& plugin = reason.plugin;
  if (plugin == "TaintToleration") {
    TraceTaints();
  } else if (plugin == "NodeUnschedulable") {
    TraceCordon();
  } else if (plugin == "NodeAffinity" && reason.message.find("Pod's") != std::string::npos) {
    TraceNodeSelector();
    TraceNodeAffinity();
  } else if (plugin == "NodeResourcesFit") {
    TraceResources();
  } else if (plugin == "NodePorts") {
    TraceHostPort();
  } else if (plugin == "PodTopologySpread") {
    TraceSpread();
  } else if (plugin == "InterPodAffinity") {
    TracePodAffinity();
    TraceAntiAffinity();
    TraceOthersAntiAffinity();
  } else if (reason.message == "node(s) didn't match PersistentVolume's node affinity") {
    TraceVolumeAffinity();
  } else if (plugin.find("Volume") != std::string::npos && !reason.message.starts_with("node(s)")) {
    TraceClaims();
  }
  if (!first_rule_) TraceOther();
  return on_node_.exists() ? on_node_ : out_.rules_[*first_rule_].origin;
}

Rule* Tracer::Hit(Kind kind, const std::string& key, size_t index, std::string detail, int64_t gap) {
  const auto [at, is_new] = known_.try_emplace({kind, key, index}, out_.rules_.size());
  if (!first_rule_) first_rule_ = at->second;
  std::vector<Blockers::Hit>& hits = out_.hits_[node_];
  if (std::ranges::find(hits, at->second, &Blockers::Hit::rule) == hits.end())
    hits.push_back({at->second, std::move(detail), gap});
  if (!is_new) return nullptr;
  return &out_.rules_.emplace_back(
      Rule{.kind = kind, .key = key, .index = index, .shown = {reason_->plugin, reason_->message}});
}

void Tracer::Locate(Rule& rule, const api::ObjectMeta& object, std::string field) {
  rule.origin = document::Nearest(object.origin, field);
  rule.shown.position = rule.origin.position();
  rule.shown.field = std::move(field);
}

void Tracer::LocateOnNode(const std::string& field) {
  if (!first_rule_) on_node_ = document::Nearest(node().metadata.origin, field);
}

std::string Tracer::LabelOf(const std::string& key) const {
  const std::string* value = node().metadata.labels.Find(key);
  return value != nullptr ? fmt::format("{}={}", key, *value) : fmt::format("no {} label", key);
}

}  // namespace schedlab::explain
