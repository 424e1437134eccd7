#pragma once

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

// Those of the `labelled` nodes whose pods the constraint counts.
NodeSet NodesCountedBy(const api::TopologySpreadConstraint& constraint, const api::PodSpec& spec,
                       const cluster::NodeTable& nodes, NodeSet labelled);

inline constexpr Reason kMissingSpreadLabel{
    Code::kUnschedulableAndUnresolvable,
    "node(s) didn't match pod topology spread constraints (missing required label)", Ground::kSpreadLabel};
inline constexpr Reason kSkewed{Code::kUnschedulable, "node(s) didn't match pod topology spread constraints",
                                Ground::kSpread};

class PodTopologySpread : public Plugin,
                          public PreFilterPlugin,
                          public FilterPlugin,
                          public PreScorePlugin,
                          public ScorePlugin,
                          public ExplainingPlugin {
 public:
  explicit PodTopologySpread(const PluginContext& context);

  Status PreFilter(const Cycle& cycle, NodeNames& only) override;
  Status AddPod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override {
    return OnTrial(cycle, other.id, node, 1);
  }
  Status RemovePod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override {
    return OnTrial(cycle, other.id, node, -1);
  }
  bool AddInterest(const Cycle& cycle, framework::Interest& interest) override;
  void Filter(const Cycle& cycle, NodeFilter& nodes) override;

  Status PreScore(const Cycle& cycle, std::span<const NodeId> feasible) override;
  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override;
  Status NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                        std::span<int64_t> scores) override;

  void ExplainRejection(Inquiry& inquiry) override;
  Merit ExplainScore(const Contest& contest) const override {
    return {"it spreads the pod's replicas more evenly", contest.Figures("crowding by matching pods")};
  }

 private:
  struct Constraint {
    const api::TopologySpreadConstraint* written;
    const cluster::Topology* topology;
    cluster::GroupId matching;
    cluster::GroupId counted;  // The same, but for an empty selector, which matches all and counts none.
    const cluster::DomainCounts* counts = nullptr;
    int32_t trial_change = 0;  // In the domain of the node on trial.
    double weight = 0;         // Of one pod in the score.
    int32_t self = 0;          // 1 if the pod matches. Only a hard constraint has this and the next.
    bool too_few_domains = false;

    int32_t WithPod(NodeId node) const { return counts->InDomainOf(node) + trial_change + self; }
    int32_t Least(NodeId node) const {
      return too_few_domains ? 0 : counts->MinIf(topology->DomainOf(node), trial_change);
    }
  };
  struct Constraints {
    std::vector<Constraint> list;
    NodeSet labelled;  // The nodes that count for any of them: as a rule, those with every topology key.
  };

  // The last pod's default group, for its replicas. A copy starts empty.
  struct LastGroup {
    LastGroup() = default;
    LastGroup(const LastGroup&) {}
    LastGroup& operator=(const LastGroup&) = delete;

    std::optional<std::pair<uint32_t, uint64_t>> basis;  // The pod's class, and the version of the workloads.
    std::vector<api::OwnerReference> owners;
    std::optional<cluster::GroupId> group;
  };

  // Why the pod's own constraints of this kind cannot be parsed, or nothing.
  static std::string SelectorError(const api::PodSpec& spec, std::string_view when_unsatisfiable);
  // Whether the pod has any of this kind.
  bool Collect(const Cycle& cycle, std::string_view when_unsatisfiable, Constraints& out);
  // The pods that it is spread against by default. Nothing if there are none.
  std::optional<cluster::GroupId> DefaultGroup(const Cycle& cycle);
  static const cluster::DomainCounts& Count(const Cycle& cycle, const Constraint& constraint,
                                            NodeSet labelled);
  Status OnTrial(const Cycle& cycle, PodId other, NodeId node, int32_t change);
  static Finding* ExplainSkew(Inquiry& inquiry, const Constraint& constraint, size_t index,
                              std::string_view whose);
  size_t CountDomains(const Cycle& cycle, const cluster::Topology& topology, std::span<const NodeId> nodes);

  std::vector<api::TopologySpreadConstraint> defaults_;
  document::Value defaults_origin_;
  bool system_defaults_;
  LastGroup last_;
  CycleState<Constraints> hard_;
  CycleState<Constraints> soft_;
  std::vector<NodeId> scored_;
  std::vector<double> terms_;
  std::vector<double> sums_;
  std::vector<uint8_t> seen_;
};

}  // namespace schedlab::plugins
