#pragma once

#include <span>
#include <vector>

#include "autoscaler/scale_up.h"
#include "simulation/simulation.h"

namespace schedlab::answers {

// By pool and then by pod: whether it would grow now for that pod, which has no node.
std::vector<std::vector<autoscaler::PoolAnswer>> AskPools(const simulation::Simulation& simulation,
                                                          std::span<const cluster::PodId> pods);

}  // namespace schedlab::answers
