#pragma once

#include <cstdint>

#include "cel/environment.h"
#include "cel/syntax.h"

namespace schedlab::cel {

struct Estimate {
  uint64_t cost = 0;
  Span costliest;  // The first part that is over kDefaultCostLimit by itself; otherwise the whole.
};

// The worst case, as the API server works it out. What has no known size counts as endless.
// It is for a tree that is checked, and not yet planned.
Estimate EstimateCost(const Tree& tree, const Environment& environment);

}  // namespace schedlab::cel
