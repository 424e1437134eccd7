#pragma once

#include <vector>

#include "autoscaler/census.h"
#include "autoscaler/estimator.h"

namespace schedlab::autoscaler {

// Each expander in turn keeps the options that it finds best. Among those that are left, the autoscaler
// draws.
std::vector<Option> BestOptions(std::vector<Option> options, const Snapshot& snapshot, const Pools& pools,
                                const Census& census);

// The pool's in the priority expander's ConfigMap.
std::optional<int64_t> PriorityOf(const Pool& pool, const Priorities& priorities);

}  // namespace schedlab::autoscaler
