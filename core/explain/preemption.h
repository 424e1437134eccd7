#pragma once

#include <vector>

#include "explain/findings.h"
#include "framework/cycle.h"
#include "framework/diagnosis.h"

// Each takes a cycle that found no node, as the Explainer replays it, and that cycle's diagnosis.
namespace schedlab::explain {

// Why preemption did not help.
PreemptionAccount AccountForNoPreemption(framework::Cycle& cycle, const framework::Diagnosis& diagnosis);

// Why it took `victims` from the node `chosen`, and not others elsewhere.
PreemptionAccount AccountForPreemption(framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
                                       cluster::NodeId chosen, const std::vector<cluster::PodId>& victims);

}  // namespace schedlab::explain
