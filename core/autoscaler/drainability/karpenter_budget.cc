#include "api/well_known.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

// Karpenter asks what an eviction would, of each pod that it would evict.
Status KarpenterBudget(const Case& one) {
  const api::Taint disrupted{std::string(api::kTaintDisrupted), "", std::string(api::kNoSchedule)};
  Status otherwise = IsDaemonSetPod(one.pod) ? Status::Skip() : Status::Drain();
  const std::vector<store::ObjectId> budgets = one.cluster().BudgetsOf(one.id);
  if (budgets.empty() || !one.cluster().IsActive(one.id) ||
      api::Tolerates(one.pod.spec->tolerations, disrupted))
    return otherwise;
  if (budgets.size() > 1)
    return Status::Block(BlockingPodReason::kNotEnoughPdb,
                         "is under several PodDisruptionBudgets, so it cannot be evicted");
  const bool lets_unready_go =
      one.cluster().BudgetAt(budgets[0]).object->unhealthy_pod_eviction_policy == "AlwaysAllow";
  if (lets_unready_go && !one.cluster().IsAvailable(one.id)) return otherwise;
  Status status = Budget(one);
  return status.blocks() ? status : otherwise;
}

}  // namespace schedlab::autoscaler::drainability
