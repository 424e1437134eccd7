#pragma once

#include <string>

#include "controllers/context.h"

namespace schedlab::controllers {

// Why the API server would refuse to evict the pod now. Empty if it would not.
std::string WhyNotEvictable(const Context& context, PodId pod);
// The replicas of the controllers of the budget's pods, and one for each pod that has none.
int64_t PodsWantedUnder(const cluster::Cluster& cluster, store::ObjectId budget);
// Whether it would refuse an eviction even if all of so many pods were healthy.
bool AllowsNoEviction(const api::PodDisruptionBudget& budget, int64_t pods);
// Takes an eviction off those of the pod's budgets whose status no controller keeps.
void ChargeBudgets(const Context& context, PodId evicted);

}  // namespace schedlab::controllers
