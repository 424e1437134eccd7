#pragma once

#include <functional>
#include <map>
#include <vector>

#include "answers/scale_down.h"
#include "answers/scale_down/plan.h"

namespace schedlab::scale_down {

// For each of these nodes it lifts all that holds it, and makes the plan again. `out.nodes` must have them,
// in the same order. Returns false if it was cancelled.
bool FindFixes(const Run& run, const World& world, const Plan& plan,
               const std::vector<std::pair<NodeId, std::vector<autoscaler::Hold>>>& holds,
               const OnProgress& on_progress, ScaleDown& out);

}  // namespace schedlab::scale_down
