#pragma once

#include <string>

#include "result/result.h"

namespace schedlab {

// One line, without a newline at its end.
std::string ToJson(const Result& result);
std::string ToJson(const PodResult& pod);
std::string ToJson(const std::vector<NodeExplanation>& nodes);
std::string ToJson(const std::vector<Event>& events);
std::string ToJson(const ClusterState& state);

}  // namespace schedlab
