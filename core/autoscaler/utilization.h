#pragma once

#include <optional>
#include <string_view>

#include "autoscaler/snapshot.h"

namespace schedlab::autoscaler {

struct Utilization {
  double share = 0;
  std::string_view resource;  // It may point into the cluster.
  bool of_gpus = false;

  double ThresholdIn(const Flags& flags) const {
    return of_gpus ? flags.scale_down_gpu_utilization_threshold : flags.scale_down_utilization_threshold;
  }
};

// The larger of the requested shares of cpu and memory. On a node with GPUs or devices it is their share
// alone. Nothing for a node that has no cpu or no memory.
std::optional<Utilization> UtilizationOf(const Snapshot& snapshot, NodeId node, const Flags& flags);

}  // namespace schedlab::autoscaler
