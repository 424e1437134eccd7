#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cluster/ids.h"
#include "schedlab.h"
#include "simulation/simulation.h"

namespace schedlab::answers {

// With none of the first three, `remark` says why there is no such pod.
struct FoundPod {
  std::optional<cluster::PodId> id;         // Absent for one that the API server refused.
  const PodResult* result = nullptr;        // Null for one that the run left alone.
  const WorkloadResult* refused = nullptr;  // A workload whose every pod the API server refuses.
  std::string remark;                       // How it was picked, if it was not named in full.
};

// What a person means by NAME, NAMESPACE/NAME or [NAMESPACE/]KIND/NAME. `result` is the run's.
FoundPod FindPod(const Run& run, const Result& result, std::string_view query);

// The last to have this name.
std::optional<cluster::PodId> FindPodId(const simulation::Simulation& simulation,
                                        std::string_view namespace_name, std::string_view name);

}  // namespace schedlab::answers
