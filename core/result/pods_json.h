#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/simulation.h"

// The JSON of a result's pods, made a few at a time.
namespace schedlab::result {

// In pieces, each pod after a comma. `alongside` is called once, maybe while other threads read the pods.
std::vector<std::string> PodsAsJson(const simulation::Simulation& simulation, const ForEach& for_each,
                                    const std::function<void()>& alongside);

// Where the first pod goes in the JSON of a result.
size_t OffsetOfPods(std::string_view result);

// The pieces of a whole result, from the JSON of one that has no pods.
std::vector<std::string> WithPods(const std::string& result, std::vector<std::string> pods);

}  // namespace schedlab::result
