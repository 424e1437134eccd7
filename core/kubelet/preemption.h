#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "api/pod.h"
#include "config/release.h"

namespace schedlab::kubelet {

// An amount that must be freed, above zero.
struct Requirement {
  std::string resource;
  int64_t quantity = 0;
  bool operator==(const Requirement&) const = default;
};

using Requirements = std::vector<Requirement>;

// What the kubelet expects from killing a pod, by resource.
using Freed = api::FlatMap<int64_t>;

// One of `pods`, and the pod's requests. Pod-level resources hide all the requests of its containers, and
// overhead counts only for a resource that it requests.
Freed FreedBy(const api::PodSpec& spec);

// What is still required afterwards.
Requirements Subtract(Requirements requirements, const Freed& freed);
// The sum of the squares of each requirement's unmet share: 0 when all are met.
double Distance(const Requirements& requirements, const Freed& freed);
// As the kubelet prints it: [(res: cpu, q: 500), ]
std::string ToString(const Requirements& requirements);

struct VictimChoice {
  // Indexes into the pods, in the order of killing: BestEffort, Burstable, Guaranteed.
  std::vector<size_t> victims;
  // What would still be lacking with every permitted victim gone. If anything, there are no victims.
  Requirements unmet;
};

// Takes from each QoS class only what the lower classes cannot give, and within a class the pods nearest to
// what is required. Between pods that are alike in that, the order of `pods` decides.
VictimChoice ChooseVictims(const api::Pod& preemptor, std::span<const api::Ref<api::Pod>> pods,
                           const Requirements& requirements,
                           const config::Release& release = config::DefaultRelease());

}  // namespace schedlab::kubelet
