#pragma once

#include <cstdint>
#include <span>

#include "plugins/dynamic_resources/state.h"

namespace schedlab::plugins::dra {

// Whether any node can have a score.
bool HasChoices(const State& state);
// The sum of PreferenceFor, over the subrequests that the pod's claims have or would get on each node.
void ScoreChoices(const framework::Cycle& cycle, State& state, std::span<const cluster::NodeId> nodes,
                  std::span<int64_t> scores);

}  // namespace schedlab::plugins::dra
