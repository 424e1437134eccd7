#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "explain/blockers.h"

namespace schedlab::explain {

// Fills in Blockers. The filters decide whether a node is blocked; this only finds by which rules, and
// where it finds none, the filter's own words stand as the rule.
class Tracer {
 public:
  Tracer(const framework::Cycle& cycle, Blockers& out) : cycle_(cycle), out_(out) {}

  // Returns where the first of the rules is written.
  document::Value Trace(cluster::NodeId node, const FilterReason& reason);

 private:
  using Kind = Rule::Kind;

  // trace_node_rules.cc
  void TraceTaints();
  void TraceCordon();
  void TraceNodeSelector();
  void TraceNodeAffinity();
  void TraceResources();
  void TraceHostPort();
  void TraceClaims();
  void TraceVolumeAffinity();
  void TraceOther();
  // trace_pod_rules.cc
  void TraceSpread();
  void TraceSkew(size_t index);
  void TracePodAffinity();
  void TraceAntiAffinity();
  void TraceOthersAntiAffinity();
  // A pod of the group in the node's domain.
  std::optional<cluster::PodId> FindNear(cluster::GroupId group, const std::string& topology_key);

  // Records that a rule blocks the node. Returns it if it is new, for the caller to describe.
  Rule* Hit(Kind kind, const std::string& key, size_t index, std::string detail, int64_t gap = 0);
  static void Locate(Rule& rule, const api::ObjectMeta& object, std::string field);
  // For a rule that each node has written for itself, before its Hit.
  void LocateOnNode(const std::string& field);

  const api::Node& node() const { return cycle_.nodes()[node_]; }
  const api::ObjectMeta& pod() const { return cycle_.pod().metadata; }
  // "zone=a", or "no zone label".
  std::string LabelOf(const std::string& key) const;

  const framework::Cycle& cycle_;
  Blockers& out_;
  cluster::NodeId node_ = 0;
  const FilterReason* reason_ = nullptr;
  std::optional<size_t> first_rule_;  // Of this reason.
  document::Value on_node_;
  std::map<std::tuple<Kind, std::string, size_t>, size_t> known_;
  std::map<std::pair<cluster::GroupId, std::string>, std::map<cluster::DomainId, cluster::PodId>> residents_;
};

}  // namespace schedlab::explain
