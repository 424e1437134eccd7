#pragma once

#include <optional>
#include <vector>

#include "result/result.h"
#include "simulation/simulation.h"

// What happened in a run and when, read off its journal.
namespace schedlab::result {

std::vector<WorkloadResult> SummarizeWorkloads(const std::vector<controllers::WorkloadStatus>& statuses);
std::vector<StepResult> SummarizeSteps(const simulation::Simulation& simulation);
std::vector<Event> ListEvents(const simulation::Simulation& simulation);
std::optional<ClusterState> StateAfter(const simulation::Simulation& simulation, size_t step);

}  // namespace schedlab::result
