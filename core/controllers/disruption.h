#pragma once

#include <string>

#include "controllers/context.h"

namespace schedlab::controllers {

// Why the API server would refuse to evict the pod now. Empty if it would not.
std::string WhyNotEvictable(const Context& context, PodId pod);
// Takes an eviction off those of the pod's budgets whose status no controller keeps.
void ChargeBudgets(const Context& context, PodId evicted);

}  // namespace schedlab::controllers
