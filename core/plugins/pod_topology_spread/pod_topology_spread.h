#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plugins/plugins.h"

namespace schedlab::plugins {

struct PodTopologySpreadArgs : config::Args {
  std::string defaulting_type = "System";  // Or List.
  config::AsWritten<std::vector<api::TopologySpreadConstraint>, document::Type::kList> default_constraints;

  std::vector<config::Argument> Members() override {
    return {{"defaultingType", defaulting_type}, {"defaultConstraints", default_constraints}};
  }
  void SetDefaults() override {
    if (defaulting_type.empty()) defaulting_type = "System";
  }
  void Validate(const api::Path& path, api::FieldErrors& errors) const override;
};

// Whether the profile gives constraints to pods that have none.
bool SpreadsByDefault(const config::Profile& profile);

class PodTopologySpread : public Plugin,
                          public PreFilterPlugin,
                          public FilterPlugin,
                          public PreScorePlugin,
                          public ScorePlugin {
 public:
  explicit PodTopologySpread(const PluginContext& context);

  Status PreFilter(const Cycle& cycle, NodeNames& only) override;
  Status AddPod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override;
  Status RemovePod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override;
  void Filter(const Cycle& cycle, NodeFilter& nodes) override;

  Status PreScore(const Cycle& cycle, std::span<const NodeId> feasible) override;
  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override;
  Status NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                        std::span<int64_t> scores) override;

 private:
  struct Constraint {
    const api::TopologySpreadConstraint* written;
    const cluster::Topology* topology;
    cluster::GroupId matching;
    cluster::GroupId counted;  // The same, but for an empty selector, which matches all and counts none.
    const cluster::DomainCounts* counts = nullptr;
    int32_t trial_change = 0;  // In the domain of the node on trial.
    double weight = 0;         // Of one pod in the score.
  };
  struct Constraints {
    std::vector<Constraint> list;
    NodeSet labelled;  // The nodes that count for any of them: as a rule, those with every topology key.
  };

  // Why the pod's own constraints of this kind cannot be parsed, or nothing.
  static std::string SelectorError(const api::PodSpec& spec, std::string_view when_unsatisfiable);
  // Whether the pod has any of this kind.
  bool Collect(const Cycle& cycle, std::string_view when_unsatisfiable, Constraints& out) const;
  static const cluster::DomainCounts& Count(const Cycle& cycle, const Constraint& constraint,
                                            NodeSet labelled);
  void OnTrial(const Cycle& cycle, PodId other, NodeId node, int32_t change);
  size_t CountDomains(const Cycle& cycle, const cluster::Topology& topology, std::span<const NodeId> nodes);

  std::vector<api::TopologySpreadConstraint> defaults_;
  bool system_defaults_;
  CycleState<Constraints> hard_;
  CycleState<Constraints> soft_;
  std::vector<NodeId> scored_;
  std::vector<double> terms_;
  std::vector<double> sums_;
  std::vector<uint8_t> seen_;
};

}  // namespace schedlab::plugins
