#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "simulation/simulation.h"

namespace schedlab::answers {

// What the pod's claims have, each as "CLAIM/REQUEST: DRIVER/POOL/DEVICE", in order of that text.
std::vector<std::string> DevicesOf(const cluster::Cluster& cluster, cluster::PodId pod);

// Whether one of its claims is not its own, or has devices that other nodes reach too.
bool HasClaimWantedElsewhere(const cluster::Cluster& cluster, cluster::PodId id);

// Whether devices kept the pod off some node in its last attempt.
bool WaitsForDevices(const simulation::Simulation& simulation, cluster::PodId pod);

// Of devices Kubernetes says no more than "cannot allocate all claims", so an answer that quotes it adds the
// cause. Each takes a replay, and one answer gets only so many.
class DeviceCauses {
 public:
  // For one of so many parts of an answer, which share the allowance.
  explicit DeviceCauses(size_t parts = 1) : allowance_(kAllowance / parts) {}

  // Follows "it is Pending because". Empty unless WaitsForDevices, and once the allowance is spent.
  std::string Of(const simulation::Simulation& simulation, cluster::PodId pod);

 private:
  // In changes replayed. To explain a node costs about as much as twenty.
  static constexpr size_t kAllowance = 1'000'000;

  size_t allowance_;
  size_t spent_ = 0;
};

}  // namespace schedlab::answers
