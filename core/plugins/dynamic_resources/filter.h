#pragma once

#include "plugins/dynamic_resources/state.h"
#include "plugins/plugins.h"

namespace schedlab::plugins::dra {

// For a pod that has claims.
void FilterNodes(const Cycle& cycle, State& state, NodeFilter& nodes, api::Duration binding_timeout);
std::string DescribeLimit(const Search& search);

}  // namespace schedlab::plugins::dra
