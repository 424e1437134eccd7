#pragma once

#include <optional>
#include <vector>

#include "answers/explain.h"
#include "cluster/ids.h"
#include "explain/blockers.h"

namespace schedlab::answers {

// For a pod that the run left alone.
PodResult AsItWas(const simulation::Simulation& simulation, cluster::PodId id);

// Fills in what follows from `out.pod`, which has no `id` if the API server refused it. `workloads` are read
// only if it waits. Returns the origins of its nodes' reasons, or none if its story has no need of them.
explain::Origins Narrate(const Run& run, std::optional<cluster::PodId> id,
                         const std::vector<WorkloadResult>& workloads, PodExplanation& out);

}  // namespace schedlab::answers
