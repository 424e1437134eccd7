#include "plugins/inter_pod_affinity/inter_pod_affinity.h"

namespace schedlab::plugins {

Status InterPodAffinity::PreScore(const Cycle& cycle, std::span<const NodeId>) {
  const api::PodSpec& spec = cycle.spec();
  const bool has_own = !spec.pod_affinity.preferred.empty() || !spec.pod_anti_affinity.preferred.empty();
  if (args_.ignore_preferred_terms_of_existing_pods && !has_own) return Status::Skip();
  if (const std::string error = TermsError(spec); !error.empty())
    return Status::Error("failed to parse pod: " + error);

  cluster::PodGroups& groups = cycle.cluster().groups();
  std::vector<Preference>& preferences = preferences_.Write(cycle);
  preferences.clear();
  const auto prefer = [&](cluster::GroupId group, const std::string& topology_key, int64_t weight) {
    if (const Whereabouts pods(cycle, group, topology_key); pods.Total() > 0)
      preferences.push_back({pods, weight});
  };
  for (const auto& [weight, term] : spec.pod_affinity.preferred) {
    prefer(groups.GroupOfView(QueryOf(cycle, term)), term.topology_key, weight);
  }
  for (const auto& [weight, term] : spec.pod_anti_affinity.preferred) {
    prefer(groups.GroupOfView(QueryOf(cycle, term)), term.topology_key, -weight);
  }
  groups.ForEachTermOn(cycle.info().id, [&](const cluster::AffinityTerm& term) {
    using Kind = cluster::AffinityTerm::Kind;
    if (term.kind == Kind::kPreferred) {
      prefer(term.holders, term.topology_key, term.weight);
    } else if (term.kind == Kind::kRequiredAffinity && args_.hard_pod_affinity_weight > 0) {
      prefer(term.holders, term.topology_key, args_.hard_pod_affinity_weight);
    }
  });
  return preferences.empty() ? Status::Skip() : Status();
}

Status InterPodAffinity::Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) {
  const std::vector<Preference>* preferences = preferences_.Read(cycle);
  if (preferences == nullptr) return MissingState("failed to read", "PreScoreInterPodAffinity");
  for (const auto& [pods, weight] : *preferences) pods.counts->AddTo(scores, weight, nodes);
  return {};
}

Status InterPodAffinity::NormalizeScore(const Cycle&, std::span<const NodeId>, std::span<int64_t> scores) {
  NormalizeToRange(scores);
  return {};
}

}  // namespace schedlab::plugins
