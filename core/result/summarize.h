#pragma once

#include <vector>

#include "apiserver/admit.h"
#include "result/result.h"
#include "simulation/simulation.h"

namespace schedlab::result {

// The pods that the run decided or changed. Of several that had one name in turn, only the last.
std::vector<cluster::PodId> ListPods(const simulation::Simulation& simulation);

// The result for each of `pods` that the run has decided on or changed, in the same order.
std::vector<PodResult> SummarizePods(const simulation::Simulation& simulation,
                                     const std::vector<cluster::PodId>& pods, bool explain);

PodResult Summarize(const apiserver::RejectedPod& pod);

// Sorts by place, and keeps one of those that say the same of one place, as the nodes of a pool do.
void Tidy(Diagnostics& diagnostics);
// Kubernetes quotes any value that it refuses, and a URL in the wrong place may have a password.
void HideAddresses(Diagnostics& diagnostics);

}  // namespace schedlab::result
