// A pod that a drain cannot evict.
#include <fmt/format.h>

#include "answers/census.h"
#include "answers/fixes/causes/lead.h"
#include "controllers/disruption.h"

namespace schedlab::fixes {
namespace {

constexpr size_t kMostAddedReplicas = 10;

std::string TermsOf(const api::PodDisruptionBudget& budget) {
  const api::IntOrString amount =
      budget.min_available.value_or(budget.max_unavailable.value_or(api::IntOrString()));
  return fmt::format("{}: {}", budget.min_available ? "minAvailable" : "maxUnavailable",
                     amount.text.value_or(std::to_string(amount.number)));
}

// An autoscaler of pods would take back what was set in the workload.
void AddReplicas(const Patient& kept, Lead& lead) {
  const api::Workload* workload = kept.simulation.WorkloadOf(kept.id);
  if (workload == nullptr || workload->job || workload->IsCustom() || kept.document.Is("daemonset")) return;
  Document document = kept.document;
  std::string field = "replicas";
  kept.cluster().store().ForEach<api::HorizontalPodAutoscaler>([&](const auto& scaler) {
    if (scaler->metadata.namespace_name != workload->metadata.namespace_name || !scaler->Scales(*workload))
      return;
    document = kept.documents.Nearest(scaler->metadata);
    field = "minReplicas";
  });
  const auto sized = [document, field, now = workload->replicas](size_t size) {
    const std::string count = std::to_string(now + 1 + static_cast<int64_t>(size));
    return Change{fmt::format("Raise {} of {} to {}", field, document.name, count),
                  {{Operation::Kind::kSet, document.value, "spec." + field, count}}};
  };
  lead.remedies.push_back({"replicas", document.name, cost::kMend, document, sized, kMostAddedReplicas});
  lead.remedies.back().risk = "Each replica takes room, and the application must be able to run as several.";
}

void AllowMore(const Document& document, const api::PodDisruptionBudget& budget, size_t most, int cost,
               Lead& lead) {
  const auto sized = [document, has_minimum = budget.min_available.has_value(),
                      terms = TermsOf(budget)](size_t size) {
    Change change{fmt::format("Change {} from {} to maxUnavailable: {}", document.name, terms, size + 1),
                  {{Operation::Kind::kSet, document.value, "spec.maxUnavailable", std::to_string(size + 1)}}};
    if (has_minimum)
      change.operations.push_back({Operation::Kind::kRemove, document.value, "spec.minAvailable"});
    return change;
  };
  lead.remedies.push_back({"budget", document.name, cost, document, sized, most});
  lead.remedies.back().risk = most == 1 ? "Its only pod is then down while it moves."
                                        : "Fewer of its pods then serve during a drain.";
}

Lead InvestigateOverlap(const Patient& kept, const std::vector<store::ObjectId>& budgets) {
  const auto metadata_of = [&](store::ObjectId id) -> const api::ObjectMeta& {
    return kept.cluster().BudgetAt(id).object->metadata;
  };
  Lead lead;
  lead.Add(metadata_of(budgets.back()), "spec.selector",
           fmt::format("The budgets {} select the same pod, which can then never be evicted.",
                       Listed(framework::TextsOf(budgets,
                                                 [&](store::ObjectId id) { return metadata_of(id).name; }))));
  const Document document = kept.documents.Nearest(metadata_of(budgets.back()));
  lead.remedies.push_back(Remedy::Of("overlap", document.name, cost::kMend, document,
                                     {fmt::format("Delete {}, or let it select other pods", document.name),
                                      {{Operation::Kind::kRemove, document.value, "spec.selector"}},
                                      {"kubectl delete " + document.InCommand()}}));
  lead.remedies.back().risk = "Any pod that only it selects loses its protection.";
  return lead;
}

}  // namespace

Lead InvestigateBudget(const Patient& kept, std::vector<PodId>& waiting) {
  const cluster::Cluster& cluster = kept.cluster();
  const std::vector<store::ObjectId> budgets = cluster.BudgetsOf(kept.id);
  if (budgets.empty() || !cluster.IsActive(kept.id)) return {};
  if (budgets.size() > 1) return InvestigateOverlap(kept, budgets);
  const api::PodDisruptionBudget& budget = *cluster.BudgetAt(budgets[0]).object;
  const Document document = kept.documents.Nearest(budget.metadata);
  const int64_t wanted = controllers::PodsWantedUnder(cluster, budgets[0]);
  const auto most = static_cast<size_t>(std::max<int64_t>(wanted, 1));
  Lead lead;
  if (controllers::AllowsNoEviction(budget, wanted)) {
    lead.Add(budget.metadata, "spec",
             fmt::format("{} can never allow an eviction: it has {}, and there {} only {}.", document.name,
                         TermsOf(budget), wanted == 1 ? "is" : "are", Counted(most, "replica")));
    if (budget.min_available) AddReplicas(kept, lead);
    AllowMore(document, budget, most, wanted > 1 ? cost::kSetting : cost::kAdjust, lead);
    return lead;
  }
  std::optional<PodId> unready;
  cluster.groups().ForEachMember(cluster.BudgetAt(budgets[0]).pods, [&](PodId pod) {
    if (!cluster.IsActive(pod) || cluster.IsAvailable(pod)) return;
    if (!cluster.HasStarted(pod)) waiting.push_back(pod);
    if (!unready || pod == kept.id) unready = pod;
  });
  if (!unready) return {};
  const api::Pod& sick = kept.PodOf(*unready);
  const bool has_started = cluster.HasStarted(*unready);
  lead.Add(budget.metadata, "spec",
           fmt::format("{} has {}, and allows no eviction while {} is {}.", document.name, TermsOf(budget),
                       sick.metadata.name, has_started ? "not ready" : "Pending"),
           has_started ? QuoteTrouble(sick) : answers::MessageOn(kept.simulation, *unready));
  if (*unready == kept.id) {
    lead.remedies.push_back(Remedy::Of(
        "unhealthy", document.name, cost::kMend, document,
        {fmt::format("Set unhealthyPodEvictionPolicy: AlwaysAllow in {}", document.name),
         {{Operation::Kind::kSet, document.value, "spec.unhealthyPodEvictionPolicy", "AlwaysAllow"}}}));
    lead.remedies.back().risk = "A pod that is not ready is then evicted even if it was about to be.";
  }
  AllowMore(document, budget, most, cost::kGiveUp, lead);
  return lead;
}

}  // namespace schedlab::fixes
