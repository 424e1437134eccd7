#pragma once

#include <vector>

#include "answers/check/outcomes.h"

// Which cases are Unknown.
namespace schedlab::check {

// Gives each outcome the doubts among the run's `diagnostics` that are about it, and those about its pods'
// schedulers. What came from a cluster and was left alone gets none.
void AddDoubts(const Run& run, const Diagnostics& diagnostics, std::vector<Outcome>& outcomes);

// The first that could turn the case round, unless the baseline's same case had it too. Null if there is
// none.
const Doubt* DoubtThatSways(const Outcome& outcome, const Outcome* before, bool fails);

}  // namespace schedlab::check
