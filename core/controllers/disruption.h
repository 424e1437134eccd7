#pragma once

#include <string>

#include "controllers/context.h"

namespace schedlab::controllers {

// Why the API server would refuse to evict the pod now. Empty if it would not.
std::string WhyNotEvictable(const cluster::Cluster& cluster, PodId pod);
// Takes an eviction off the pod's budgets, as the API server does before the controller hears of it.
void ChargeBudgets(cluster::Cluster& cluster, PodId evicted);

}  // namespace schedlab::controllers
