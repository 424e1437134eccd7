#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "framework/plugin.h"

namespace schedlab::plugins {

// A node where the pod fits once the victims are gone.
struct Candidate {
  cluster::NodeId node;
  std::vector<cluster::PodId> victims;  // Most important first; never empty.
  int64_t budget_violations = 0;
};

// Removes every pod of lower priority, and then spares as many as still leave room. Where that cannot
// help, the cause goes into `failures`.
std::optional<Candidate> SelectVictimsOnNode(framework::Cycle& cycle, cluster::NodeId node,
                                             framework::Diagnosis& failures);

// Keeps the candidates that do the least harm, which is usually one.
void KeepBest(framework::Cycle& cycle, std::vector<Candidate>& candidates);

}  // namespace schedlab::plugins
