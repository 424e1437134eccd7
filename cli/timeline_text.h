#pragma once

#include <string>
#include <vector>

#include "result/result.h"

// The parts of a result's text that are not about single pods. Each is empty if it has nothing to tell.
namespace schedlab::cli {

// Those that are not complete, or all if it is `wide`.
std::string WorkloadsToText(const std::vector<WorkloadResult>& workloads, bool wide);
std::string StepsToText(const std::vector<StepResult>& steps, bool wide);
std::string EventsToText(const std::vector<Event>& events);

}  // namespace schedlab::cli
