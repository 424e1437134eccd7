#include "controllers/disruption.h"
#include "framework/wording.h"
#include "lint/linter.h"

namespace schedlab::lint {
namespace {

// Nothing replaces a bare pod, so a budget that holds one may well be meant.
bool HasReplicas(const cluster::Cluster& cluster, store::ObjectId budget) {
  bool any = false;
  cluster.groups().ForEachMember(cluster.BudgetAt(budget).pods, [&](cluster::PodId pod) {
    any |= cluster.pods()[pod].pod->metadata.Controller() != nullptr;
  });
  return any;
}

}  // namespace

void LintBudgets(Linter& linter) {
  const store::Table& budgets = linter.cluster().store().TableOf<api::PodDisruptionBudget>();
  for (store::ObjectId id = 0; id < budgets.id_limit(); ++id) {
    if (!budgets.Exists(id)) continue;
    const api::PodDisruptionBudget& budget = *linter.cluster().BudgetAt(id).object;
    if (!IsWritten(budget.metadata)) continue;
    const int64_t pods = controllers::PodsWantedUnder(linter.cluster(), id);
    if (!controllers::AllowsNoEviction(budget, pods) || !HasReplicas(linter.cluster(), id)) continue;
    const bool more_would_do = budget.min_available && !budget.min_available->text;
    linter.Report(budget.metadata,
                  {Severity::kWarning, "budget-allows-no-eviction",
                   budget.min_available ? "spec.minAvailable" : "spec.maxUnavailable",
                   fmt::format("with {} it never allows an eviction, so no drain of its nodes can end",
                               framework::Counted(static_cast<size_t>(pods), "replica")),
                   more_would_do ? fmt::format("run {} replicas, or set maxUnavailable: 1",
                                               budget.min_available->number + 1)
                                 : "set maxUnavailable: 1"});
  }
}

}  // namespace schedlab::lint
