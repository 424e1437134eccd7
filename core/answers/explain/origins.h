#pragma once

#include <vector>

#include "document/tree.h"
#include "explain/blockers.h"
#include "simulation/input.h"

namespace schedlab::answers {

// For each node of an explanation, and each of its reasons, where the rule behind that is written.
using Origins = std::vector<std::vector<document::Value>>;

// A rule that is in no Kubernetes object is looked for in the stand-ins, and then in the configuration. One
// that is written nowhere is absent.
Origins FindOrigins(const simulation::Input& input, const framework::Cycle& cycle,
                    const std::vector<NodeExplanation>& nodes, const explain::Blockers& blockers);

}  // namespace schedlab::answers
