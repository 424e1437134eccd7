#pragma once

#include "plugins/plugins.h"

namespace schedlab::plugins {

struct InterPodAffinityArgs : config::Args {
  int32_t hard_pod_affinity_weight = 1;
  bool ignore_preferred_terms_of_existing_pods = false;

  std::vector<config::Argument> Members() override {
    return {{"hardPodAffinityWeight", hard_pod_affinity_weight},
            {"ignorePreferredTermsOfExistingPods", ignore_preferred_terms_of_existing_pods}};
  }
  void Validate(const api::Path& path, api::FieldErrors& errors) const override {
    config::ValidateRange(hard_pod_affinity_weight, 100, path.Child("hardPodAffinityWeight"), errors);
  }
};

class InterPodAffinity : public Plugin,
                         public PreFilterPlugin,
                         public FilterPlugin,
                         public PreScorePlugin,
                         public ScorePlugin,
                         public ExplainingPlugin {
 public:
  explicit InterPodAffinity(const PluginContext& context) : args_(context.args.Of<InterPodAffinityArgs>()) {}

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
    return {"the pods near it better suit pod affinity and anti-affinity",
            contest.Figures("weight of terms that attract, less those that repel")};
  }

 private:
  static constexpr Reason kAffinity{Code::kUnschedulableAndUnresolvable,
                                    "node(s) didn't match pod affinity rules", Ground::kPodAffinity};
  static constexpr Reason kAntiAffinity{Code::kUnschedulable, "node(s) didn't match pod anti-affinity rules",
                                        Ground::kAntiAffinity};
  static constexpr Reason kExisting{Code::kUnschedulable,
                                    "node(s) didn't satisfy existing pods anti-affinity rules",
                                    Ground::kOthersAntiAffinity};

  // Where the pods of one group are, by one topology key.
  struct Whereabouts {
    Whereabouts(const Cycle& cycle, cluster::GroupId of, const std::string& key);

    int32_t Total() const { return counts->total() + trial_change; }
    // Those of some nodes of a word whose domain holds one of the pods.
    uint64_t Near(size_t word, uint64_t among) const { return counts->Above(-trial_change, word, among); }

    cluster::GroupId group;
    const std::string* topology_key;
    const cluster::DomainCounts* counts;
    int32_t trial_change = 0;  // In the domain of the node on trial.
  };
  struct Rules {
    std::vector<Whereabouts> wanted;    // For each affinity term, the pods that match all of them.
    std::vector<Whereabouts> unwanted;  // For each anti-affinity term, the pods that match it.
    std::vector<Whereabouts>
        objectors;  // For each anti-affinity term that selects this pod, the pods that have it.
  };
  struct Preference {
    Whereabouts pods;
    int64_t weight;
  };

  // Why the terms cannot be parsed, or nothing.
  static std::string TermsError(const api::PodSpec& spec);
  static cluster::PodQueryView QueryOf(const Cycle& cycle, const api::PodAffinityTerm& term);
  std::string NamePodNear(const Cycle& cycle, const Whereabouts& pods, NodeId node);
  static void FilterByAffinity(const Cycle& cycle, const std::vector<Whereabouts>& wanted, NodeFilter& nodes);
  Status OnTrial(const Cycle& cycle, PodId other, NodeId node, int32_t change);
  void ExplainAntiAffinity(Inquiry& inquiry);
  void ExplainOthersAntiAffinity(Inquiry& inquiry);
  // A pod of the group in the node's domain.
  std::optional<PodId> FindNear(const Cycle& cycle, NodeId node, cluster::GroupId group,
                                const std::string& topology_key);

  InterPodAffinityArgs args_;
  CycleState<Rules> rules_;
  CycleState<std::vector<Preference>> preferences_;
  CycleState<std::map<std::pair<cluster::GroupId, std::string>, std::map<cluster::DomainId, PodId>>>
      residents_;
};

}  // namespace schedlab::plugins
