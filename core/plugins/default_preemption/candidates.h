#pragma once

#include <optional>
#include <vector>

#include "framework/plugin.h"

namespace schedlab::plugins {

using Candidate = framework::PreemptionCandidate;

// Removes every pod of lower priority, and then spares as many as still leave room. Where that cannot
// help, the cause goes into `failures`.
std::optional<Candidate> SelectVictimsOnNode(framework::Cycle& cycle, cluster::NodeId node,
                                             framework::Diagnosis& failures);

// Keeps the candidates that do the least harm, which is usually one.
void KeepBest(framework::Cycle& cycle, std::vector<Candidate>& candidates);

}  // namespace schedlab::plugins
