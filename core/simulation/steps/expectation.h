#pragma once

#include <string>
#include <vector>

#include "simulation/simulation.h"

namespace schedlab::simulation {

// Each part of an `expect` step that does not hold, in a sentence. `workload` is the one that it names, if
// any.
std::vector<std::string> Unmet(const Step& step, const api::Workload* workload, const Simulation& simulation);

}  // namespace schedlab::simulation
