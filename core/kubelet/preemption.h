#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "api/pod.h"
#include "kubelet/requirements.h"

namespace schedlab::kubelet {

struct VictimChoice {
  // Indexes into the pods, in the order of killing: BestEffort, Burstable, Guaranteed.
  std::vector<size_t> victims;
  // What would still be lacking with every permitted victim gone. If anything, there are no victims.
  Requirements unmet;
};

// Takes from each QoS class only what the lower classes cannot give, and within a class the pods nearest to
// what is required. Between pods that are alike in that, the order of `pods` decides.
VictimChoice ChooseVictims(const api::Pod& preemptor, std::span<const api::Ref<api::Pod>> pods,
                           const Requirements& requirements);

}  // namespace schedlab::kubelet
