#pragma once

#include <optional>
#include <vector>

#include <string>
#include <string_view>
#include "answers/explain.h"
#include "cluster/ids.h"
#include "explain/blockers.h"
#include "schedlab.h"
#include "simulation/simulation.h"

namespace schedlab::answers {

// For a pod that the run left alone.
PodResult AsItWas(const simulation::Simulation& simulation, cluster::PodId id);

// Fills in what follows from `out.pod`, which has no `id` if the API server refused it. `workloads` are read
// only if it waits. Returns the origins of its nodes' reasons, or none if its story has no need of them.
explain::Origins Narrate(const Run& run, std::optional<cluster::PodId> id,
                         const std::vector<WorkloadResult>& workloads, PodExplanation& out);

// With none of the first three, `remark` says why there is no such pod.
struct FoundPod {
  std::optional<cluster::PodId> id;         // Absent for one that the API server refused.
  const PodResult* result = nullptr;        // Null for one that the run left alone.
  const WorkloadResult* refused = nullptr;  // A workload whose further pods the API server refuses.
  std::string remark;                       // How it was picked, if it was not named in full.
};

// Of a pod that has no id, or of a workload whose pods are refused.
std::vector<RootCause> RootCausesOfRefusal(const Run& run, const FoundPod& refused);

// ExplainPod, for one that was found already, and without the run's diagnostics. `result` is the run's.
PodExplanation ExplainFound(const Run& run, const Result& result, const FoundPod& found);

// What a person means by NAME, NAMESPACE/NAME or [NAMESPACE/]KIND/NAME. `result` is the run's.
FoundPod FindPod(const Run& run, const Result& result, std::string_view query);

// The last to have this name.
std::optional<cluster::PodId> FindPodId(const simulation::Simulation& simulation,
                                        std::string_view namespace_name, std::string_view name);

}  // namespace schedlab::answers
