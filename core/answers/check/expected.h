#pragma once

#include <map>
#include <vector>

#include "simulation/simulation.h"

namespace schedlab::check {

// What the expectations of a finished run have taken over, so that the check does not judge it again. Each
// takes the pods that it selected, as they were at its step.
class Expected {
 public:
  explicit Expected(const simulation::Simulation& simulation);

  // Not if it has left since.
  bool Covers(cluster::PodId pod) const { return covered_[pod]; }
  // Whether one took all of the workload, which is unchanged since, and no worse off.
  bool Covers(const controllers::WorkloadStatus& status) const;
  // Whether the next expectations could not hold if the step of this checkpoint had finished.
  bool ForeseesFailure(size_t checkpoint) const;

 private:
  bool Selects(const simulation::Checkpoint& expectation, cluster::PodId pod) const;
  bool NeedsToStay(const simulation::Checkpoint& expectation, cluster::PodId pod,
                   const simulation::Checkpoint& drain) const;
  void Take(const simulation::Checkpoint& expectation, const std::vector<size_t>& left_at);

  const simulation::Simulation& simulation_;
  std::vector<bool> covered_;                                                // By pod.
  std::map<const api::Workload*, const controllers::WorkloadStatus*> seen_;  // By the last that took it.
};

}  // namespace schedlab::check
