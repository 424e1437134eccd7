#pragma once

#include <string_view>

#include "plugins/dynamic_resources/search.h"

namespace schedlab::plugins::dra {

// What a search that has found a solution on the node gives one of the demand's claims. `key` names the
// claim, and decides the ids of its shares.
api::AllocationResult AllocationOf(const Search& search, const Demand& demand, uint32_t claim,
                                   std::string_view key, const std::string& node,
                                   const config::Release& release);

}  // namespace schedlab::plugins::dra
