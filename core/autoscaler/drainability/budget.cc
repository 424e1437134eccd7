#include <fmt/format.h>

#include "api/forms.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

// One disruption is enough for any number of the node's pods, as they are evicted in turn.
Status Budget(const Case& one) {
  for (const store::ObjectId id : one.cluster().BudgetsOf(one.id)) {
    const cluster::Budget budget = one.cluster().BudgetAt(id);
    if (budget.disruptions_allowed > 0) continue;
    Status status =
        Status::Block(BlockingPodReason::kNotEnoughPdb,
                      fmt::format("is under the PodDisruptionBudget {}, which allows no disruption",
                                  api::Mention(budget.object->metadata.name)));
    status.budget = id;
    return status;
  }
  return {};
}

}  // namespace schedlab::autoscaler::drainability
