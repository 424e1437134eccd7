#include "scheduler/extenders/calls.h"

#include <fmt/format.h>

namespace schedlab::scheduler {
namespace {

using cluster::kNoNode;
using cluster::NodeId;
using cluster::NodeSet;
using framework::Code;
using framework::Cycle;
using framework::ExtenderReply;
using framework::Status;

constexpr int64_t kMaxExtenderPriority = 10;

NodeSet SetOf(const Cycle& cycle, const std::vector<NodeId>& nodes) {
  NodeSet set = cycle.nodes().None();
  for (const NodeId node : nodes) set.Add(node);
  return set;
}

// A reply by name may only choose among the nodes that were offered. One with whole nodes is not checked.
std::string ErrorOf(const Cycle& cycle, const config::Extender& extender, const ExtenderReply& reply,
                    const NodeSet& offered) {
  if (!reply.error.empty() || reply.whole_nodes) return reply.error;
  for (const std::string& name : reply.passed) {
    if (const NodeId node = cycle.nodes().Find(name); node != kNoNode && offered.Has(node)) continue;
    return fmt::format("extender {} claims a filtered node {} which is not found in the input node list",
                       api::Quote(extender.name), api::Quote(name));
  }
  return {};
}

void RecordFailures(const Cycle& cycle, const config::Extender& extender, const ExtenderReply& reply,
                    NodeSet dropped, framework::Diagnosis& diagnosis) {
  std::map<std::string_view, const ExtenderReply::Failure*> failures;
  for (const ExtenderReply::Failure& failure : reply.failed) {
    if (failure.unresolvable || !failures.contains(failure.node)) failures[failure.node] = &failure;
  }
  for (const auto& [name, failure] : failures) {
    const NodeId node = cycle.nodes().Find(name);
    if (node == kNoNode) {
      diagnosis.AddUnknownNode(failure->reason);
      continue;
    }
    const Code code = failure->unresolvable ? Code::kUnschedulableAndUnresolvable : Code::kUnschedulable;
    diagnosis.Replace(node, {code, {failure->reason}, "the extender's verdict", extender.name});
    dropped.Remove(node);
  }
  const Status unexplained{Code::kUnschedulableAndUnresolvable, diagnosis.absent_status().reasons,
                           "the extender left the node out of its reply, and gave no reason", extender.name};
  dropped.ForEach([&](NodeId node) { diagnosis.Add(node, unexplained); });
}

}  // namespace

Status ExtenderCalls::Filter(Cycle& cycle, std::vector<NodeId>& feasible, framework::Diagnosis& diagnosis) {
  unknown_node_.clear();
  for (const framework::Extender& extender : cycle.handle().extenders) {
    const config::Extender& config = extender.config;
    if (feasible.empty()) break;
    if (config.filter_verb.empty() || !extender.IsInterestedIn(cycle.spec())) continue;
    const ExtenderReply& reply = Next([&] { return extender.endpoint->Filter(config, cycle, feasible); });
    NodeSet dropped = SetOf(cycle, feasible);
    if (std::string error = ErrorOf(cycle, config, reply, dropped); !error.empty()) {
      if (!config.ignorable) return Status::Error(std::move(error));
      extender.WarnIgnored(cycle, "filter", error);
      continue;
    }
    Accept(cycle, config, reply, feasible);
    dropped -= SetOf(cycle, feasible);
    RecordFailures(cycle, config, reply, std::move(dropped), diagnosis);
  }
  return {};
}

void ExtenderCalls::Accept(Cycle& cycle, const config::Extender& extender, const ExtenderReply& reply,
                           std::vector<NodeId>& feasible) {
  if (reply.whole_nodes) cycle.ScoreNodesAsBare();
  feasible.clear();
  std::string unknown;
  for (const std::string& name : reply.passed) {
    if (const NodeId node = cycle.nodes().Find(name); node != kNoNode) {
      feasible.push_back(node);
    } else if (unknown.empty()) {
      unknown = name;
    }
  }
  if (unknown.empty()) return;
  if (feasible.empty()) unknown_node_ = unknown;
  cycle.handle().Warn(
      "extender-failed",
      fmt::format("this extender passed the node {}, which does not exist; {}", api::Quote(unknown),
                  feasible.empty()
                      ? "kube-scheduler binds the pod to it all the same"
                      : "it is left out here, but kube-scheduler would score it and might choose it"),
      extender.origin);
}

void ExtenderCalls::Prioritize(Cycle& cycle, const std::vector<NodeId>& feasible,
                               std::vector<int64_t>& totals,
                               std::vector<framework::PluginScores>* breakdown) {
  for (const framework::Extender& extender : cycle.handle().extenders) {
    const config::Extender& config = extender.config;
    if (config.prioritize_verb.empty() || !extender.IsInterestedIn(cycle.spec())) continue;
    const ExtenderReply& reply = Next([&] { return extender.endpoint->Prioritize(config, cycle, feasible); });
    if (!reply.error.empty()) {
      extender.WarnIgnored(cycle, "prioritize", reply.error);
      continue;
    }
    std::map<std::string_view, int64_t> given;
    for (const auto& [name, score] : reply.scores) given[name] += score;
    framework::PluginScores scores{config.name, config.weight};
    for (size_t i = 0; i < feasible.size(); ++i) {
      scores.raw.push_back(given[cycle.nodes().NameOf(feasible[i])]);
      scores.normalized.push_back(scores.raw[i] * (framework::kMaxNodeScore / kMaxExtenderPriority));
      totals[i] += scores.normalized[i] * config.weight;
    }
    if (breakdown != nullptr) breakdown->push_back(std::move(scores));
  }
}

}  // namespace schedlab::scheduler
