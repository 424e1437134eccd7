#pragma once

#include <cstdint>
#include <span>

#include "plugins/node_resources/usage.h"

namespace schedlab::plugins {

// NodeResourcesFit's score of each node: a weighted mean of one score for each resource.
void ScoreByStrategy(const ScoringStrategy& strategy, std::span<const Usage> usage,
                     std::span<const cluster::NodeId> nodes, std::span<int64_t> scores);

}  // namespace schedlab::plugins
